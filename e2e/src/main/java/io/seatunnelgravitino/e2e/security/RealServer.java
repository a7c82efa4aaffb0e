package io.seatunnelgravitino.e2e.security;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A Gravitino distribution, started on loopback with a configuration and a store of its own. */
final class RealServer implements SecuredServer {
  private static final User ADMIN = new User("admin");
  private static final String CONFIGURATION =
      """
      gravitino.server.webserver.host = 127.0.0.1
      gravitino.server.webserver.enableHttps = true
      gravitino.server.webserver.httpsPort = %1$d
      gravitino.server.webserver.keyStorePath = %2$s
      gravitino.server.webserver.keyStoreType = PKCS12
      gravitino.server.webserver.keyStorePassword = %3$s
      gravitino.server.webserver.managerPassword = %3$s
      gravitino.entity.store.relational.storagePath = %4$s
      gravitino.server.rest.extensionPackages = org.apache.gravitino.idp.web.rest.feature
      gravitino.authenticators = basic,oauth,kerberos
      gravitino.authenticator.oauth.signAlgorithmType = HS256
      gravitino.authenticator.oauth.defaultSignKey = %5$s
      gravitino.authenticator.oauth.serverUri = %6$s
      gravitino.authenticator.oauth.tokenPath = /oauth/token
      gravitino.authenticator.kerberos.principal = %7$s
      gravitino.authenticator.kerberos.keytab = %8$s
      gravitino.authorization.enable = true
      gravitino.authorization.serviceAdmins = admin
      """;

  private final int port = Loopback.freePort();
  private final HttpClient http;
  private final Process process;

  RealServer(Path home, Certificates certificates, Kdc kdc, TokenServer tokens) throws IOException {
    Path folder = Build.newDirectory("gravitino");
    Files.writeString(
        folder.resolve("gravitino.conf"),
        CONFIGURATION.formatted(
            port,
            certificates.file("server.p12"),
            Certificates.PASSWORD,
            folder.resolve("store"),
            tokens.signingKey(),
            tokens.uri(),
            Kdc.SERVICE,
            kdc.serviceKeytab()));
    Files.copy(home.resolve("conf/log4j2.properties"), folder.resolve("log4j2.properties"));
    // Without the H2 flag, its store opens a second port on every interface.
    Files.writeString(
        folder.resolve("gravitino-env.sh"),
        "GRAVITINO_VERSION=%s\nJAVA_OPTS+=\" -Dh2.bindAddress=127.0.0.1 -XX:TieredStopAtLevel=1 %s\"\n"
            .formatted(Build.property("gravitino"), kdc.javaOption()));
    ProcessBuilder builder =
        new ProcessBuilder(home.resolve("bin/gravitino.sh").toString(), "run")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output.log").toFile());
    builder.environment().put("GRAVITINO_CONF_DIR", folder.toString());
    builder.environment().put("GRAVITINO_LOG_DIR", folder.toString());
    builder.environment().put("GRAVITINO_INITIAL_ADMIN_PASSWORD", ADMIN.password());
    http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(certificates.context())
            .build();
    process = builder.start();
    AtExit.close(this);
    Await.until(
        "Gravitino is up; see " + folder,
        Duration.ofMinutes(2),
        () -> !process.isAlive() || answers());
    send("POST", "/metalakes", Map.of("name", metalake()));
    send(
        "POST",
        "/metalakes/secure/catalogs",
        Map.of(
            "name",
            "pg",
            "type",
            "relational",
            "provider",
            "jdbc-postgresql",
            "properties",
            Suite.postgresql().database().catalogProperties()));
  }

  private boolean answers() {
    try {
      send("GET", "/version", Map.of());
      return true;
    } catch (IllegalStateException notYet) {
      return false;
    }
  }

  @Override
  public URI uri() {
    return URI.create("https://localhost:" + port);
  }

  @Override
  public String metalake() {
    return "secure";
  }

  @Override
  public void add(User user) {
    send("POST", "/idp/users", Map.of("user", user.name(), "password", user.password()));
    send("POST", "/metalakes/secure/users", Map.of("name", user.name()));
  }

  @Override
  public void grant(User user, String object, String privilege) {
    String role = Names.unique("role");
    String type = List.of("CATALOG", "SCHEMA", "TABLE").get(object.split("\\.").length - 1);
    Map<String, Object> securable =
        Map.of(
            "fullName",
            object,
            "type",
            type,
            "privileges",
            List.of(Map.of("name", privilege, "condition", "ALLOW")));
    send(
        "POST",
        "/metalakes/secure/roles",
        Map.of("name", role, "securableObjects", List.of(securable)));
    send(
        "PUT",
        "/metalakes/secure/permissions/users/" + user.name() + "/grant",
        Map.of("roleNames", List.of(role)));
  }

  private void send(String method, String path, Map<String, ?> body) {
    HttpRequest request =
        HttpRequest.newBuilder(uri().resolve("/api" + path))
            .timeout(Duration.ofMinutes(1))
            .header("Accept", "application/vnd.gravitino.v1+json")
            .header("Content-Type", "application/json")
            .header("Authorization", "Basic " + ADMIN.basicCredentials())
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    new ObjectMapper().valueToTree(body).toString()))
            .build();
    HttpResponse<String> answer =
        Unchecked.get(() -> http.send(request, HttpResponse.BodyHandlers.ofString()));
    if (answer.statusCode() != 200) {
      throw new IllegalStateException(
          path + " answered " + answer.statusCode() + ": " + answer.body());
    }
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
