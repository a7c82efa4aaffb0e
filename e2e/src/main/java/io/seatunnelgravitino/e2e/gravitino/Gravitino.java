package io.seatunnelgravitino.e2e.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seatunnelgravitino.e2e.standin.StandIn;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The suite's own metalake on whichever Gravitino the environment chose. */
public final class Gravitino implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final URI uri;
  private final boolean real;
  private final String metalake = Names.unique("e2e");

  /** An HTTP status and the JSON that came with it. */
  public record Answer(int status, JsonNode body) {
    /** The body of an answer that must be a success. */
    public JsonNode ok() {
      if (status != 200) {
        throw new AssertionError("Gravitino answered " + status + ": " + body.path("message"));
      }
      return body;
    }
  }

  private Gravitino(URI uri, boolean real) {
    this.uri = uri;
    this.real = real;
    send("POST", "/api/metalakes", JSON.valueToTree(Map.of("name", metalake))).ok();
  }

  public static Gravitino start() {
    String given = System.getenv("GRAVITINO_URI");
    if (given != null && !given.isBlank()) {
      return new Gravitino(URI.create(given.strip().replaceAll("/+$", "")), true);
    }
    if (Boolean.parseBoolean(System.getenv("E2E_TESTCONTAINERS"))) {
      return new Gravitino(AtExit.close(new GravitinoContainer()).uri(), true);
    }
    return new Gravitino(AtExit.close(new StandIn()).uri(), false);
  }

  public URI uri() {
    return uri;
  }

  public String metalake() {
    return metalake;
  }

  /** False for the stand-in. */
  public boolean isReal() {
    return real;
  }

  /** The variables that let a job leave out {@code uri} and {@code metalake}. */
  public Map<String, String> environment() {
    return Map.of("GRAVITINO_URI", uri.toString(), "GRAVITINO_METALAKE", metalake);
  }

  /**
   * Registers a catalog.
   *
   * @param type relational, messaging or fileset
   */
  public void createCatalog(
      String name, String type, String provider, Map<String, String> properties) {
    Map<String, Object> catalog =
        Map.of("name", name, "type", type, "provider", provider, "properties", properties);
    send("POST", path("/catalogs"), JSON.valueToTree(catalog)).ok();
  }

  /** Reads a path below the metalake, such as {@code /catalogs/pg/schemas}. */
  public Answer get(String path) {
    return send("GET", path(path), null);
  }

  /** Sends JSON to a path below the metalake. */
  public Answer call(String method, String path, String json) {
    return send(method, path(path), Unchecked.get(() -> JSON.readTree(json)));
  }

  public Answer delete(String path) {
    return send("DELETE", path(path), null);
  }

  /** A door to this server that a test can watch, guard and shut without affecting other tests. */
  public Gateway newGateway() {
    return new Gateway(uri);
  }

  @Override
  public void close() {
    delete("?force=true").ok();
  }

  private String path(String below) {
    return "/api/metalakes/" + metalake + below;
  }

  private Answer send(String method, String path, @Nullable JsonNode body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(uri + path))
            .timeout(Duration.ofMinutes(2))
            .header("Accept", "application/vnd.gravitino.v1+json")
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(Objects.toString(body, "")))
            .build();
    return Unchecked.get(
        () -> {
          HttpResponse<String> response =
              Loopback.client().send(request, HttpResponse.BodyHandlers.ofString());
          return new Answer(response.statusCode(), JSON.readTree(response.body()));
        });
  }
}
