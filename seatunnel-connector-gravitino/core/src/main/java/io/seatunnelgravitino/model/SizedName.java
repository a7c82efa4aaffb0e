package io.seatunnelgravitino.model;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type's name with its optional size and scale, such as {@code decimal(10,2) unsigned}. */
public final class SizedName {
  private static final String SIZES =
      "(?<sizes>\\s*+\\(\\s*(?<size>\\d{1,10}+)\\s*+(?:,\\s*(?<scale>-?\\d{1,9}+)\\s*+)?(?<unit>[^)]*+)\\))?";
  private static final Pattern COMPACT = Pattern.compile("\\(\\d{1,9}(,\\s*-?\\d+)?\\)");

  private final Matcher parts;

  /** The names that one system has, and what may follow their sizes, as regular expressions. */
  public static final class Syntax {
    private final Pattern pattern;

    public Syntax(String name, String suffix) {
      pattern = Pattern.compile("(?<name>" + name + ")" + SIZES + "(?:" + suffix + ")");
    }

    /** Empty unless the whole text has this syntax. */
    public Optional<SizedName> parse(String text) {
      Matcher parts = pattern.matcher(text);
      boolean valid =
          parts.matches()
              && (parts.group("size") == null || Ints.tryParse(parts.group("size")) != null);
      return valid ? Optional.of(new SizedName(parts)) : Optional.empty();
    }
  }

  private SizedName(Matcher parts) {
    this.parts = parts;
  }

  public String name() {
    return parts.group("name");
  }

  /** A named group of the suffix; null where the text lacks that part. */
  public @Nullable String part(String group) {
    return parts.group(group);
  }

  public boolean hasSize() {
    return part("size") != null;
  }

  /** The first number in the brackets, or 0. */
  public int size() {
    return hasSize() ? Integer.parseInt(parts.group("size")) : 0;
  }

  public boolean hasScale() {
    return part("scale") != null;
  }

  /** The second number in the brackets, or 0. */
  public int scale() {
    return hasScale() ? Integer.parseInt(parts.group("scale")) : 0;
  }

  /** False for a negative scale, and for a unit such as that of {@code varchar2(10 char)}. */
  public boolean isPlain() {
    return scale() >= 0 && Strings.isNullOrEmpty(part("unit"));
  }

  /** Whether the brackets, if any, hold only numbers, written as a database prints them. */
  public boolean isCompact() {
    return !hasSize() || COMPACT.matcher(parts.group("sizes")).matches();
  }
}
