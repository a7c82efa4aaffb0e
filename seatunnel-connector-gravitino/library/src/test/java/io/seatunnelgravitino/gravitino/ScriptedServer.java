package io.seatunnelgravitino.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server on a bare loopback socket, so that it can misbehave in ways that no HTTP library would.
 */
final class ScriptedServer implements AutoCloseable {
  static final TableId TABLE = new TableId("pg", "s", "t");
  static final Reply LOADED =
      json(200, "{'code':0,'table':{'name':'t','columns':[{'name':'id','type':'integer'}]}}");
  static final Reply MISSING = error(404, 1003, "NoSuchTableException", "Table t does not exist");
  static final Reply RESET =
      socket -> {
        socket.setSoLinger(true, 0);
        socket.close();
      };
  static final Reply HANG = socket -> socket.getInputStream().read();

  interface Reply {
    void to(Socket socket) throws IOException, InterruptedException;
  }

  record Request(String line, String authorization, String body) {}

  private final ServerSocket listener;
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Deque<Map.Entry<String, Deque<Reply>>> script = new ConcurrentLinkedDeque<>();

  /** It starts as a Gravitino 1.3.0 that has the table. */
  ScriptedServer() {
    try {
      listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    on(".*", raw(404, "", ""));
    on("GET /api/version", json(200, "{'code':0,'version':{'version':'1.3.0'}}"));
    on("GET .*/schemas/s", json(200, "{'code':0,'schema':{}}"));
    on("GET .*/tables/t.*", LOADED);
    background(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            connections.add(socket);
            background(() -> serve(socket));
          }
        });
  }

  /** Gives the replies in turn, and then the last one for ever. Later rules win. */
  void on(String request, Reply... replies) {
    script.push(Map.entry(request, new ConcurrentLinkedDeque<>(List.of(replies))));
  }

  String uri() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  GravitinoClient client(Login login, int retries) {
    return new GravitinoClient(new ServerConfig(uri(), "lake", login, null, 1, retries));
  }

  List<Request> requests(String pattern) {
    return requests.stream().filter(request -> request.line.matches(pattern)).toList();
  }

  int connections() {
    return connections.size();
  }

  static Reply json(int status, String singleQuoted) {
    return raw(status, "", singleQuoted.replace('\'', '"'));
  }

  static Reply error(int status, int code, String type, String message) {
    return raw(
        status,
        "",
        Json.object().put("code", code).put("type", type).put("message", message).toString());
  }

  static Reply raw(int status, String headers, String body) {
    return socket ->
        write(
            socket,
            "HTTP/1.1 %d X\r\n%sContent-Length: %d\r\n\r\n%s"
                .formatted(status, headers, body.getBytes(UTF_8).length, body));
  }

  /**
   * A body that starts with {@code first} and then repeats {@code piece} until the client leaves.
   */
  static Reply endless(String first, String piece, int pauseMillis) {
    return socket -> {
      write(socket, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + first);
      while (true) {
        write(socket, piece);
        Thread.sleep(pauseMillis);
      }
    };
  }

  static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  private Void serve(Socket socket) throws IOException, InterruptedException {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (true) {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
          int next = in.read();
          if (next < 0) {
            return null;
          }
          head.append((char) next);
        }
        String line = head.substring(0, head.indexOf(" HTTP/"));
        byte[] body = in.readNBytes(Integer.parseInt("0" + header(head, "Content-Length")));
        requests.add(new Request(line, header(head, "Authorization"), new String(body, UTF_8)));
        Deque<Reply> replies =
            script.stream()
                .filter(rule -> line.matches(rule.getKey()))
                .findFirst()
                .orElseThrow()
                .getValue();
        (replies.size() > 1 ? replies.remove() : replies.element()).to(socket);
      }
    }
  }

  private static String header(CharSequence head, String name) {
    Matcher value = Pattern.compile("(?im)^" + name + ": (.*)").matcher(head);
    return value.find() ? value.group(1) : "";
  }

  /** The work ends with an exception when its socket closes, which the task keeps to itself. */
  private static void background(Callable<Void> work) {
    Thread thread = new Thread(new java.util.concurrent.FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : connections) {
      socket.close();
    }
  }
}
