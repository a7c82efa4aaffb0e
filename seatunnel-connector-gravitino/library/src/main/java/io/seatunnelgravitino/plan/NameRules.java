package io.seatunnelgravitino.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which names a target takes, and what {@code names = normalize} makes of the others. */
public final class NameRules {
  private static final Pattern UNSAFE =
      Pattern.compile("[^a-z0-9_\\p{Ll}\\p{Lo}]|[^\\x00-\\uFFFF]");
  private static final Pattern UNSAFE_IN_ASCII = Pattern.compile("[^a-z0-9_]");

  private final Pattern legal;
  private final int maxLength;
  private final boolean countsBytes;
  private final boolean ignoresCase;

  /**
   * @param legal what a whole name must match, apart from its length
   * @param ignoresCase whether two names that differ only by case are the same name
   */
  public NameRules(String legal, int maxLength, boolean countsBytes, boolean ignoresCase) {
    this.legal = Pattern.compile(legal);
    this.maxLength = maxLength;
    this.countsBytes = countsBytes;
    this.ignoresCase = ignoresCase;
  }

  /** Why a table or column of this name cannot be created, if it cannot. */
  public Optional<String> objection(String name) {
    if (length(name) > maxLength) {
      return Optional.of("is longer than " + maxLength + (countsBytes ? " bytes" : " characters"));
    }
    return legal.matcher(name).matches()
        ? Optional.empty()
        : Optional.of("is not one that Gravitino can create in this catalog");
  }

  private int length(String name) {
    return countsBytes ? name.getBytes(UTF_8).length : name.length();
  }

  /** Equal for two names that the target cannot tell apart. */
  public String identity(String name) {
    return ignoresCase ? name.toLowerCase(Locale.ROOT) : name;
  }

  public String normalize(String name) {
    Pattern unsafe = legal.matcher("é").matches() ? UNSAFE : UNSAFE_IN_ASCII;
    String safe = unsafe.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("_");
    if (length(safe) <= maxLength && !legal.matcher(safe).matches()) {
      safe = "_" + safe;
    }
    return objection(safe).isPresent() ? distinct(safe, name) : safe;
  }

  /** The start of the name and a digest of the original, so the same input gives the same name. */
  String distinct(String safe, String original) {
    String digest = "_" + Hashing.murmur3_32_fixed().hashString(original, UTF_8);
    String start = legal.matcher(safe.charAt(0) + digest).matches() ? safe : "_" + safe;
    start = start.substring(0, Math.min(start.length(), maxLength));
    while (length(start + digest) > maxLength) {
      start = start.substring(0, start.length() - 1);
    }
    return start + digest;
  }
}
