package io.seatunnelgravitino.gravitino;

import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of HttpClient's own connection, which at DEBUG level logs every header and body:
 * the user's credentials and the catalog's password.
 */
final class QuietConnection extends DefaultBHttpClientConnection
    implements ManagedHttpClientConnection {
  private static final Http1Config BOUNDED_HEADERS =
      Http1Config.custom().setMaxLineLength(64 << 10).setMaxHeaderCount(200).build();

  private @Nullable Socket socket;

  QuietConnection(@Nullable Socket socket) throws IOException {
    super(BOUNDED_HEADERS);
    if (socket != null) {
      bind(socket);
    }
  }

  @Override
  public void bind(Socket bound) throws IOException {
    super.bind(bound);
    socket = bound;
  }

  @Override
  public void bind(SSLSocket secure, Socket plain) throws IOException {
    super.bind(secure, plain);
    socket = secure;
  }

  @Override
  public @Nullable Socket getSocket() {
    return socket;
  }

  @Override
  public void passivate() {}

  @Override
  public void activate() {}
}
