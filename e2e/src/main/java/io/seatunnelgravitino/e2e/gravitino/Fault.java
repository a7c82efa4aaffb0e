package io.seatunnelgravitino.e2e.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;

/** What a {@link Gateway} can do to a request. */
public enum Fault {
  /** The connection closes, and Gravitino never sees the request. */
  LOST_REQUEST(false),
  TOO_MANY_REQUESTS(false),
  UNAVAILABLE(false),
  LOST_ANSWER(true),
  /** The answer takes two seconds. */
  HUNG(true),
  CUT_OFF(true),
  HTML_ERROR_PAGE(true);

  private final boolean reachesGravitino;

  Fault(boolean reachesGravitino) {
    this.reachesGravitino = reachesGravitino;
  }

  public boolean reachesGravitino() {
    return reachesGravitino;
  }

  /** Always throws. */
  void inflict(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Connection", "close");
    switch (this) {
      case TOO_MANY_REQUESTS -> {
        exchange.getResponseHeaders().set("Retry-After", "0");
        Loopback.answer(exchange, 429, "text/plain", "Slow down");
      }
      case UNAVAILABLE -> Loopback.answer(exchange, 503, "text/plain", "");
      case HTML_ERROR_PAGE -> Loopback.answer(exchange, 502, "text/html", "<h1>Bad Gateway</h1>");
      case HUNG -> Unchecked.run(() -> Thread.sleep(2000));
      case CUT_OFF -> {
        exchange.sendResponseHeaders(200, 99);
        exchange.getResponseBody().write("{\"code\":0,".getBytes(UTF_8));
        exchange.getResponseBody().flush();
      }
      case LOST_REQUEST, LOST_ANSWER -> {}
    }
    // The server closes the connection of a handler that throws.
    throw new IOException("Inflicted " + this);
  }
}
