package io.seatunnelgravitino.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The one address that test servers listen on. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  private static final Lazy<HttpClient> CLIENT =
      new Lazy<>(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  static {
    // Otherwise each answer waits 40 ms between its headers and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private Loopback() {}

  public static int freePort() {
    return Unchecked.get(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            return socket.getLocalPort();
          }
        });
  }

  public static URI uri(int port) {
    return URI.create("http://" + HOST + ":" + port);
  }

  public static HttpClient client() {
    return CLIENT.get();
  }

  /** Starts an HTTP server; port 0 picks a free one. */
  public static HttpServer serve(int port, HttpHandler handler) {
    return serve(port, null, handler);
  }

  /** With a context, the server speaks HTTPS. */
  public static HttpServer serve(int port, @Nullable SSLContext tls, HttpHandler handler) {
    InetSocketAddress address = new InetSocketAddress(HOST, port);
    HttpServer server =
        Unchecked.get(
            () -> tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0));
    if (server instanceof HttpsServer https) {
      https.setHttpsConfigurator(new HttpsConfigurator(tls));
    }
    server.createContext("/", handler);
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    return server;
  }

  public static void answer(HttpExchange exchange, int status, String contentType, String body)
      throws IOException {
    try (exchange) {
      byte[] bytes = body.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", contentType);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
