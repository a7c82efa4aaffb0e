package io.seatunnelgravitino.runtime;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.gravitino.auth.Secret;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The values in {@code options} that stand for a secret: a block with just {@code from_file} or
 * {@code from_env}. The engine logs the job file, so they are read where they are used.
 */
public final class SecretValues {
  private SecretValues() {}

  static Optional<Secret> of(Object value) {
    Map<?, ?> block = value instanceof Map ? (Map<?, ?>) value : ImmutableMap.of();
    Object file = block.get("from_file");
    Object variable = block.get("from_env");
    if (block.size() != 1 || (file == null && variable == null)) {
      return Optional.empty();
    }
    return Optional.of(
        file != null
            ? Secret.inFile(file.toString())
            : Secret.inEnvironment(String.valueOf(variable)));
  }

  /** A copy of the block, at any depth with each secret in place of what stood for it. */
  public static Map<String, Object> readIn(Map<?, ?> block) {
    Map<String, Object> read = new LinkedHashMap<>();
    block.forEach(
        (key, value) ->
            read.put(
                key.toString(),
                of(value)
                    .<Object>map(Secret::read)
                    .orElseGet(() -> value instanceof Map ? readIn((Map<?, ?>) value) : value)));
    return read;
  }
}
