package io.seatunnelgravitino.client;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;

/** Which Gravitino server and metalake. It travels with the job, so it holds no secret. */
public final class ServerConfig implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String uri;
  private final String metalake;

  /** The address may end in a slash or in {@code /api}. */
  public ServerConfig(String uri, String metalake) {
    this.uri = uri.trim().replaceFirst("(/+api)?/*$", "");
    this.metalake = metalake;
    if (!isPlainHttpAddress(this.uri)) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION,
          "uri must look like http://host:8090, with no user, password or query in it.");
    }
  }

  private static boolean isPlainHttpAddress(String text) {
    try {
      URI parsed = new URI(text);
      return text.matches("(?i)https?://[^@?#]+") && parsed.getAuthority() != null;
    } catch (URISyntaxException malformed) {
      return false;
    }
  }

  public String uri() {
    return uri;
  }

  public String metalake() {
    return metalake;
  }

  @Override
  public String toString() {
    return "metalake " + metalake + " at " + uri;
  }
}
