package io.seatunnelgravitino.e2e.gravitino;

import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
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
  private final AtomicInteger tableRequests = new AtomicInteger();
  private final AtomicInteger mostTableRequests = new AtomicInteger();
  private volatile boolean forbidMissing;
  private volatile boolean release11;
  private volatile UnaryOperator<String> edit = UnaryOperator.identity();
  private final Map<String, Fault> faults = new ConcurrentHashMap<>();
  private final @Nullable SSLContext tls;
  private final Guard guard;
  private @Nullable HttpServer server;

  /** Decides who is asking, and what they may do. */
  public interface Guard {
    Optional<String> user(String authorization);

    default boolean allows(String user, HttpExchange request) {
      return true;
    }

    default void created(String user, HttpExchange request, String name) {}

    /** The answer to a request that the guard serves itself. */
    default Optional<String> answer(HttpExchange request) {
      return Optional.empty();
    }
  }

  Gateway(URI target) {
    this(target, null, authorization -> Optional.of("anonymous"));
  }

  public Gateway(URI target, @Nullable SSLContext tls, Guard guard) {
    this.tls = tls;
    this.guard = guard;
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

  /** Spoils the next request that matches, such as {@code POST .+/tables}. */
  public void failOnce(String request, Fault fault) {
    faults.put(request, fault);
  }

  /** Calls itself 1.1.0 and, like that release, ignores {@code ?privileges=}. */
  public void actAsRelease11() {
    release11 = true;
  }

  /** Replaces a text in every answer, such as the address of a catalog's database. */
  public void replaceInAnswers(String text, String replacement) {
    edit = body -> body.replace(text, replacement);
  }

  /** Every request so far, as {@code GET /api/...?query}. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  /** The most requests about tables that were waiting for Gravitino at one time. */
  public int mostTableRequestsAtOnce() {
    return mostTableRequests.get();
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
      server = Loopback.serve(port, tls, this::handle);
    }
  }

  @Override
  public void close() {
    down();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    requests.add(request);
    byte[] body = exchange.getRequestBody().readAllBytes();
    String user =
        guard
            .user(Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""))
            .orElse(null);
    if (user == null) {
      refuse(exchange, 401, 1011, "UnauthorizedException", "The credentials are not valid");
      return;
    }
    if (isDenied(exchange) || !guard.allows(user, exchange)) {
      forbid(exchange, user);
      return;
    }
    Optional<String> own = guard.answer(exchange);
    if (own.isPresent()) {
      Loopback.answer(exchange, 200, "application/json", own.get());
      return;
    }
    if (release11 && request.equals("GET /api/version")) {
      Loopback.answer(
          exchange, 200, "application/json", "{\"code\":0,\"version\":{\"version\":\"1.1.0\"}}");
      return;
    }
    Fault fault =
        faults.keySet().stream()
            .filter(request::matches)
            .findFirst()
            .map(faults::remove)
            .orElse(null);
    if (fault != null) {
      if (fault.reachesGravitino()) {
        forward(exchange, body);
      }
      fault.inflict(exchange);
    }
    HttpResponse<String> response = forward(exchange, body);
    if (request.startsWith("POST") && response.statusCode() == 200) {
      guard.created(user, exchange, new ObjectMapper().readTree(body).path("name").asText());
    }
    if (forbidMissing
        && response.statusCode() == 404
        && exchange.getRequestMethod().equals("GET")
        && exchange.getRequestURI().getPath().contains("/schemas/")) {
      forbid(exchange, user);
      return;
    }
    Loopback.answer(
        exchange, response.statusCode(), "application/json", edit.apply(response.body()));
  }

  private boolean isDenied(HttpExchange exchange) {
    Matcher table = TABLE.matcher(exchange.getRequestURI().getPath());
    if (!table.find()) {
      return false;
    }
    String id = table.group(1) + "." + table.group(2) + "." + table.group(3);
    boolean writes =
        !exchange.getRequestMethod().equals("GET")
            || (!release11
                && String.valueOf(exchange.getRequestURI().getQuery()).contains("MODIFY_TABLE"));
    return unreadable.contains(id) || (writes && unwritable.contains(id));
  }

  private HttpResponse<String> forward(HttpExchange exchange, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(target.toString() + exchange.getRequestURI()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
    for (String header : List.of("Accept", "Content-Type")) {
      exchange
          .getRequestHeaders()
          .getOrDefault(header, List.of())
          .forEach(value -> request.header(header, value));
    }
    int count = exchange.getRequestURI().getPath().contains("/tables") ? 1 : 0;
    mostTableRequests.accumulateAndGet(tableRequests.addAndGet(count), Math::max);
    try {
      return Unchecked.get(
          () -> Loopback.client().send(request.build(), HttpResponse.BodyHandlers.ofString()));
    } finally {
      tableRequests.addAndGet(-count);
    }
  }

  private static void forbid(HttpExchange exchange, String user) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String message =
        "User '%s' is not authorized to perform operation '%s' on metadata '%s'"
            .formatted(
                user,
                path.contains("/tables") ? "loadTable" : "loadSchema",
                path.substring(path.lastIndexOf('/') + 1));
    refuse(exchange, 403, 1008, "ForbiddenException", message);
  }

  private static void refuse(
      HttpExchange exchange, int status, int code, String type, String message) throws IOException {
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("code", code)
            .put("type", type)
            .put("message", message);
    Loopback.answer(exchange, status, "application/json", body.toString());
  }
}
