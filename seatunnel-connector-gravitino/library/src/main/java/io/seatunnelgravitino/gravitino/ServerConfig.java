package io.seatunnelgravitino.gravitino;

import io.seatunnelgravitino.gravitino.auth.Addresses;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.gravitino.auth.TrustStore;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Which Gravitino server and metalake, and how to call it. It travels with the job. */
public final class ServerConfig implements Serializable {
  public static final int USUAL_TIMEOUT_SECONDS = 60;
  public static final int USUAL_RETRIES = 4;
  private static final long serialVersionUID = 1L;

  private final String uri;
  private final String metalake;
  final Login login;
  final @Nullable TrustStore trustStore;
  final int timeoutSeconds;
  final int retries;

  /** A server that asks for no credentials. */
  public ServerConfig(String uri, String metalake) {
    this(uri, metalake, Login.anonymous(), null, USUAL_TIMEOUT_SECONDS, USUAL_RETRIES);
  }

  /** The address may end in a slash or in {@code /api}. */
  public ServerConfig(
      String uri,
      String metalake,
      Login login,
      @Nullable TrustStore trustStore,
      int timeoutSeconds,
      int retries) {
    this.uri = Addresses.checked("uri", root(uri));
    this.metalake = metalake;
    this.login = login;
    this.trustStore = trustStore;
    this.timeoutSeconds = timeoutSeconds;
    this.retries = retries;
  }

  /** The address without {@code /api} and closing slashes. */
  public static String root(String uri) {
    return uri.trim().replaceFirst("(?<!/)(/+api)?/*$", "");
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
