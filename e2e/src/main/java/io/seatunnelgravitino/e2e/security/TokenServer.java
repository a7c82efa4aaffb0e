package io.seatunnelgravitino.e2e.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Issues signed OAuth2 tokens that a real Gravitino accepts, to clients that give {@link
 * User#password}.
 */
public final class TokenServer implements AutoCloseable {
  /** Short, so that a job outlives its first token. */
  public static final int LIFETIME_SECONDS = 3;

  private final byte[] key = UUID.randomUUID().toString().getBytes(UTF_8);
  private final Map<String, Issued> issued = new ConcurrentHashMap<>();
  private final HttpServer server;

  private record Issued(String user, long expiry) {}

  TokenServer(Certificates certificates) {
    server = Loopback.serve(0, certificates.context(), this::handle);
  }

  public String uri() {
    return "https://localhost:" + server.getAddress().getPort();
  }

  public String issue(String user, int seconds) {
    long expiry = Instant.now().getEpochSecond() + 1 + seconds;
    String claims =
        "{\"sub\":\"%s\",\"aud\":\"GravitinoServer\",\"exp\":%d}".formatted(user, expiry);
    String signed =
        encode("{\"alg\":\"HS256\"}".getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
    Mac mac = Unchecked.get(() -> Mac.getInstance("HmacSHA256"));
    Unchecked.run(() -> mac.init(new SecretKeySpec(key, "HmacSHA256")));
    String token = signed + "." + encode(mac.doFinal(signed.getBytes(UTF_8)));
    issued.put(token, new Issued(user, expiry));
    return token;
  }

  public Set<String> issued() {
    return Set.copyOf(issued.keySet());
  }

  Optional<String> userOf(String token) {
    return Optional.ofNullable(issued.get(token))
        .filter(it -> it.expiry > Instant.now().getEpochSecond())
        .map(Issued::user);
  }

  String signingKey() {
    return Base64.getEncoder().encodeToString(key);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Matcher grant =
        Pattern.compile("grant_type=client_credentials&client_id=(\\w+)&client_secret=([^&]+)")
            .matcher(form);
    if (exchange.getRequestURI().getPath().equals("/oauth/token")
        && grant.lookingAt()
        && grant.group(2).equals(new User(grant.group(1)).password())) {
      String answer = "{\"access_token\":\"%s\",\"expires_in\":%d}";
      Loopback.answer(
          exchange,
          200,
          "application/json",
          answer.formatted(issue(grant.group(1), LIFETIME_SECONDS), LIFETIME_SECONDS));
    } else {
      Loopback.answer(
          exchange,
          401,
          "application/json",
          "{\"error\":\"invalid_client\",\"error_description\":\"" + form + "\"}");
    }
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
