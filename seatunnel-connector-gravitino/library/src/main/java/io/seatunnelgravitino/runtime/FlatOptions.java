package io.seatunnelgravitino.runtime;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.gravitino.auth.Secret;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A job's {@code options} block with dotted keys, so that {@code kafka.config { acks = 1 }} and
 * {@code kafka.config.acks = 1} are the same.
 */
public final class FlatOptions implements Serializable {
  public static final FlatOptions NONE = new FlatOptions(Collections.emptyMap());

  private static final long serialVersionUID = 1L;

  private final LinkedHashMap<String, Serializable> values = new LinkedHashMap<>();

  public FlatOptions(Map<?, ?> block) {
    add("", block);
  }

  private void add(String prefix, Map<?, ?> block) {
    block.forEach(
        (key, value) -> {
          Serializable secret =
              value instanceof Secret ? (Secret) value : SecretValues.of(value).orElse(null);
          if (secret != null) {
            values.put(prefix + key, secret);
          } else if (value instanceof Map) {
            add(prefix + key + ".", (Map<?, ?>) value);
          } else if (value instanceof Collection) {
            values.put(prefix + key, Joiner.on(',').join((Collection<?>) value));
          } else if (value != null) {
            values.put(prefix + key, value.toString());
          }
        });
  }

  /**
   * Refuses a key that is none of these and lies under none of them, rather than ignore it.
   *
   * @param wayOut a sentence to end each refusal with, with its leading space, or nothing
   */
  public void only(Collection<String> known, String wayOut) {
    Report report = new Report();
    for (String key : values.keySet()) {
      if (known.stream().noneMatch(name -> key.equals(name) || key.startsWith(name + "."))) {
        String near = Suggestions.didYouMean(key, known);
        String help = near.isEmpty() ? " These do: " + String.join(", ", known) + "." : near;
        report.problem("options", key + " does not apply here." + help + wayOut);
      }
    }
    report.throwIfProblems(ErrorCode.BAD_OPTION);
  }

  public Set<String> keys() {
    return values.keySet();
  }

  /**
   * A copy, which the caller may change. It holds the {@link SecretValues}, and so must not be
   * kept.
   */
  public Map<String, String> asMap() {
    return new LinkedHashMap<>(Maps.transformValues(values, FlatOptions::read));
  }

  private static String read(Serializable value) {
    return value instanceof Secret ? ((Secret) value).read() : value.toString();
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key)).map(FlatOptions::read);
  }

  public String required(String key, String when) {
    return text(key).orElseThrow(() -> wrong(key + " is missing, which " + when + " needs."));
  }

  public Optional<Long> number(String key) {
    return text(key)
        .map(
            text ->
                Optional.ofNullable(Longs.tryParse(text))
                    .orElseThrow(() -> wrong(key + " = " + text + " is not a whole number.")));
  }

  /** The entries of a nested block. */
  public FlatOptions under(String key) {
    Map<String, Serializable> inner = new LinkedHashMap<>();
    values.forEach(
        (name, value) -> {
          if (name.startsWith(key + ".")) {
            inner.put(name.substring(key.length() + 1), value);
          }
        });
    return new FlatOptions(inner);
  }

  private static ConnectorException wrong(String why) {
    return ConnectorException.badOption("options." + why);
  }
}
