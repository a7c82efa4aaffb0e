package io.seatunnelgravitino.e2e.gravitino;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Passes requests on to a Gravitino, real or stand-in, and adds what a server with authorization or
 * an outage would do. A job uses it by giving {@link #uri} as its {@code uri}.
 */
public final class Gateway implements AutoCloseable {
  private static final Pattern TABLE =
      Pattern.compile("/catalogs/([^/]+)/schemas/([^/]+)/tables/(.+)");

  private final URI target;
  private final int port = Loopback.freePort();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Set<String> unreadable = ConcurrentHashMap.newKeySet();
  private final Set<String> unwritable = ConcurrentHashMap.newKeySet();
  private volatile boolean forbidMissing;
  private @Nullable HttpServer server;

  Gateway(URI target) {
    this.target = target;
    up();
  }

  public URI uri() {
    return Loopback.uri(port);
  }

  /** Answers 403 to every call on the table {@code catalog.schema.table}. */
  public void denyLoad(String tableId) {
    unreadable.add(tableId);
  }

  /** Lets the table be loaded, but not with MODIFY_TABLE, and neither altered nor dropped. */
  public void denyModify(String tableId) {
    unwritable.add(tableId);
  }

  /** Answers 403 in place of 404 when a missing table or schema is loaded. */
  public void forbidMissing() {
    forbidMissing = true;
  }

  /** Every request so far, as {@code GET /api/...?query}. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** Closes the port and every open connection. */
  public synchronized void down() {
    if (server != null) {
      server.stop(0);
      server = null;
    }
  }

  public synchronized void up() {
    if (server == null) {
      server = Loopback.serve(port, this::handle);
    }
  }

  @Override
  public void close() {
    down();
  }

  private void handle(HttpExchange exchange) throws IOException {
    requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
    if (isDenied(exchange)) {
      forbid(exchange);
      return;
    }
    HttpResponse<String> response = forward(exchange);
    if (forbidMissing
        && response.statusCode() == 404
        && exchange.getRequestMethod().equals("GET")
        && exchange.getRequestURI().getPath().contains("/schemas/")) {
      forbid(exchange);
      return;
    }
    Loopback.answer(exchange, response.statusCode(), "application/json", response.body());
  }

  private boolean isDenied(HttpExchange exchange) {
    Matcher table = TABLE.matcher(exchange.getRequestURI().getPath());
    if (!table.find()) {
      return false;
    }
    String id = table.group(1) + "." + table.group(2) + "." + table.group(3);
    boolean writes =
        !exchange.getRequestMethod().equals("GET")
            || String.valueOf(exchange.getRequestURI().getQuery()).contains("MODIFY_TABLE");
    return unreadable.contains(id) || (writes && unwritable.contains(id));
  }

  private HttpResponse<String> forward(HttpExchange exchange) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(target.toString() + exchange.getRequestURI()))
            .method(
                exchange.getRequestMethod(),
                HttpRequest.BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    for (String header : List.of("Accept", "Content-Type", "Authorization")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(header, List.of())
          .forEach(value -> request.header(header, value));
    }
    return Unchecked.get(
        () -> Loopback.client().send(request.build(), HttpResponse.BodyHandlers.ofString()));
  }

  private static void forbid(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String message =
        "User 'anonymous' is not authorized to perform operation '%s' on metadata '%s'"
            .formatted(
                path.contains("/tables") ? "loadTable" : "loadSchema",
                path.substring(path.lastIndexOf('/') + 1));
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("code", 1008)
            .put("type", "ForbiddenException")
            .put("message", message);
    Loopback.answer(exchange, 403, "application/json", body.toString());
  }
}
