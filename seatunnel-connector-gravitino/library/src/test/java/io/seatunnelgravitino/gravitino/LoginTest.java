package io.seatunnelgravitino.gravitino;

import static io.seatunnelgravitino.gravitino.Failures.assertFails;
import static io.seatunnelgravitino.gravitino.ScriptedServer.error;
import static io.seatunnelgravitino.gravitino.ScriptedServer.json;
import static io.seatunnelgravitino.gravitino.ScriptedServer.raw;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.connector.catalog.GravitinoCatalogFactory;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.ScriptedServer.Reply;
import io.seatunnelgravitino.gravitino.ScriptedServer.Request;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.gravitino.auth.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
  private static final String LIST = "GET .*/catalogs";
  private static final Reply LISTED = json(200, "{'code':0,'identifiers':[]}");
  private static final Reply EXPIRED =
      error(401, 1011, "TokenExpiredException", "Authentication token is expired");

  private final ScriptedServer server = new ScriptedServer();
  private final Login oauth =
      Login.clientCredentials(server.uri() + "/token", "etl", Secret.typed("PLANTED &:x"), "a b");

  @BeforeEach
  void script() {
    server.on(LIST, LISTED);
  }

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  private List<String> headers(Login login, int calls) {
    try (GravitinoClient client = server.client(login, 1)) {
      IntStream.range(0, calls).forEach(call -> client.listCatalogs());
    }
    return server.requests(LIST).stream().map(Request::authorization).toList();
  }

  private static Reply token(String name, int seconds) {
    return json(200, "{'access_token':'" + name + "','expires_in':" + seconds + "}");
  }

  @Test
  void simpleSendsOnlyAName() {
    headers(Login.anonymous(), 1);
    assertThat(headers(Login.simple("alice"), 1)).containsExactly("", "Basic YWxpY2U6ZHVtbXk=");
  }

  @Test
  void theCatalogTakesTheSameOptions() {
    server.on("GET .*/catalogs/pg", json(200, "{'code':0,'catalog':{'type':'relational'}}"));
    Map<String, Object> options =
        Map.of(
            "uri",
            server.uri(),
            "metalake",
            "lake",
            "catalog",
            "pg",
            "auth_type",
            "oauth2",
            "token",
            "one");
    try (Catalog catalog =
        new GravitinoCatalogFactory().createCatalog("pg", ReadonlyConfig.fromMap(options))) {
      assertThat(catalog.tableExists(TablePath.of("s", "t"))).isTrue();
    }
    assertThat(server.requests(".*")).extracting(Request::authorization).containsOnly("Bearer one");
  }

  @Test
  void aWrongPasswordIsSentOnce() {
    server.on(LIST, error(401, 1011, "UnauthorizedException", "Invalid username or password"));
    assertFails(
            ErrorCode.NOT_AUTHENTICATED,
            () -> headers(Login.basic("bob", Secret.typed("PLANTED")), 1))
        .contains("the user bob", "Invalid username or password")
        .doesNotContain("PLANTED");
    assertThat(server.requests(".*")).hasSize(1);
  }

  @Test
  void aTokenFileIsReadAsEditorsSaveItAndAgainWhenItChanges(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("token"), "\uFEFFone\r\n");
    try (GravitinoClient client = server.client(Login.bearer(Secret.inFile(file.toString())), 0)) {
      client.listCatalogs();
      Files.writeString(file, "Bearer two\n");
      client.listCatalogs();
      Files.writeString(file, "PLANTED\r\nX-Other: 1");
      assertFails(ErrorCode.BAD_OPTION, client::listCatalogs)
          .contains("is not a token")
          .doesNotContain("PLANTED");
      Files.delete(file);
      assertFails(ErrorCode.BAD_OPTION, client::listCatalogs).contains(file + " cannot be read");
    }
    assertThat(server.requests(LIST))
        .extracting(Request::authorization)
        .containsExactly("Bearer one", "Bearer two");
  }

  @Test
  void aTokenIsKeptUntilItsTimeIsUp() {
    server.on(
        "POST /token", raw(503, "", ""), token("one", 0), token("two", 600), token("three", 600));
    assertThat(headers(oauth, 3)).containsExactly("Bearer one", "Bearer two", "Bearer two");
    assertThat(server.requests("POST /token").get(0).body())
        .isEqualTo(
            "grant_type=client_credentials&client_id=etl&client_secret=PLANTED+%26%3Ax&scope=a+b");
  }

  @Test
  void aRefusedTokenIsReplacedOnce() {
    server.on("POST /token", token("one", 600), token("two", 600));
    server.on(LIST, EXPIRED, LISTED, EXPIRED);
    assertThat(headers(oauth, 1)).containsExactly("Bearer one", "Bearer two");
    assertFails(ErrorCode.NOT_AUTHENTICATED, () -> headers(oauth, 1)).contains("expired");
    assertThat(server.requests(LIST)).hasSize(4);
  }

  @Test
  void aTokenServerThatRepeatsTheSecretIsNotQuoted() {
    server.on(
        "POST /token",
        json(400, "{'error':'invalid_client','error_description':'PLANTED is wrong'}"));
    assertFails(ErrorCode.NOT_AUTHENTICATED, () -> headers(oauth, 1))
        .contains("invalid_client")
        .doesNotContain("PLANTED");
  }

  @Test
  void aPasswordInACatalogsUrlIsNotQuoted() {
    server.on(
        LIST,
        error(
            400,
            1001,
            "IllegalArgumentException",
            "No driver for jdbc:x://db?password=PLANTED&ssl=true"));
    assertFails(ErrorCode.REJECTED, () -> headers(Login.anonymous(), 1))
        .contains("ssl=true")
        .doesNotContain("PLANTED");
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308})
  void noRedirectIsFollowed(int status) throws IOException {
    try (ScriptedServer other = new ScriptedServer()) {
      server.on(".*", raw(status, "Location: " + other.uri() + "/x?session=PLANTED\r\n", ""));
      assertFails(ErrorCode.UNREACHABLE, () -> headers(Login.basic("bob", Secret.typed("pw")), 1))
          .contains("a redirect to " + other.uri())
          .doesNotContain("PLANTED");
      assertFails(ErrorCode.NOT_AUTHENTICATED, () -> headers(oauth, 1));
      assertThat(other.connections()).isZero();
    }
  }
}
