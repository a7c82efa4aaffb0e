package io.seatunnelgravitino.e2e.database;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a database listens and who may use it. */
public record Login(String host, int port, String user, String password) {
  /** Reads {@code user:password@host:port} from an environment variable, if that is set. */
  static Optional<Login> fromEnvironment(String variable) {
    String value = System.getenv(variable);
    if (value == null || value.isBlank()) {
      return Optional.empty();
    }
    Matcher parts = Pattern.compile("([^:]+):(.*)@([^@]+):(\\d{1,5})").matcher(value.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(variable + " must look like user:password@host:port");
    }
    return Optional.of(
        new Login(
            parts.group(3), Integer.parseInt(parts.group(4)), parts.group(1), parts.group(2)));
  }

  @Override
  public String toString() {
    return user + "@" + host + ":" + port;
  }
}
