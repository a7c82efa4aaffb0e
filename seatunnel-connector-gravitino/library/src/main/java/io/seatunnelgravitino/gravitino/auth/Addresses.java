package io.seatunnelgravitino.gravitino.auth;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.net.URI;
import java.net.URISyntaxException;

/**
 * Checks the addresses that credentials are sent to. They appear in messages, so hold no secret.
 */
public final class Addresses {
  private Addresses() {}

  public static String checked(String option, String text) {
    if (!isPlainHttpAddress(text)) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION,
          option + " must look like http://host:8090, with no user, password or query in it.");
    }
    return text;
  }

  private static boolean isPlainHttpAddress(String text) {
    try {
      URI parsed = new URI(text);
      return text.matches("(?i)https?://(\\[[^\\]@]+]|[^@?#/:]+)(:\\d{1,5})?(/[^@?#]*)?")
          && parsed.getPort() <= 0xffff;
    } catch (URISyntaxException malformed) {
      return false;
    }
  }
}
