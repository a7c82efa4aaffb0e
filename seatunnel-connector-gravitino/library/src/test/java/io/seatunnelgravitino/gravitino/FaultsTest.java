package io.seatunnelgravitino.gravitino;

import static io.seatunnelgravitino.gravitino.Failures.assertFails;
import static io.seatunnelgravitino.gravitino.ScriptedServer.HANG;
import static io.seatunnelgravitino.gravitino.ScriptedServer.LOADED;
import static io.seatunnelgravitino.gravitino.ScriptedServer.MISSING;
import static io.seatunnelgravitino.gravitino.ScriptedServer.RESET;
import static io.seatunnelgravitino.gravitino.ScriptedServer.TABLE;
import static io.seatunnelgravitino.gravitino.ScriptedServer.endless;
import static io.seatunnelgravitino.gravitino.ScriptedServer.error;
import static io.seatunnelgravitino.gravitino.ScriptedServer.json;
import static io.seatunnelgravitino.gravitino.ScriptedServer.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.ScriptedServer.Reply;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
  private static final String LOAD = "GET .*/tables/t.*";
  private static final String SCHEMA = "GET .*/schemas/s";
  private static final String CANNOT_LOAD =
      "Failed to operate object [t] operation [LOAD] under [s], reason [%s]";
  private static final Reply DONE = json(200, "{'code':0,'dropped':true}");
  private static final Reply NO_SCHEMA =
      error(404, 1003, "NoSuchSchemaException", "No such schema");
  private static final TableDefinition DEFINITION =
      new TableDefinition("t", List.of(new ColumnDefinition("id", Types.IntegerType.get())));

  private final ScriptedServer server = new ScriptedServer();
  private final GravitinoClient client = server.client(Login.anonymous(), 1);

  @AfterEach
  void close() throws IOException {
    client.close();
    server.close();
  }

  static Stream<Named<Reply>> faults() {
    Reply cutOff =
        socket -> {
          ScriptedServer.write(socket, "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"code\":0,");
          socket.close();
        };
    return Stream.of(
        named("reset", RESET),
        named("hung", HANG),
        named("cut off", cutOff),
        named("HTML 502", raw(502, "", "<html>Bad gateway</html>")),
        named("HTML 200", raw(200, "", "<html>Down for maintenance</html>")),
        named("503", raw(503, "", "")),
        named(
            "database down",
            error(
                500,
                1002,
                "RuntimeException",
                CANNOT_LOAD.formatted("Connection to db:5432 refused."))));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aLoadGetsOverAFault(Reply fault) {
    server.on(LOAD, fault, LOADED);
    assertThat(client.load(TABLE, Access.READ).table().orElseThrow().columnNames())
        .containsExactly("id");
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aLastingFaultIsNoAdmission(Reply fault) {
    server.on(LOAD, fault);
    assertThatThrownBy(() -> client.load(TABLE, Access.READ).admitsIfAllowed())
        .hasMessageMatching("(?s).GRAVITINO-0[56].*pg.s.t.*");
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aCreateThatWasAppliedIsNotRepeated(Reply fault) {
    server.on("POST .*", fault);
    client.createTable(TABLE, DEFINITION);
    assertThat(server.requests("POST .*")).hasSize(1);
  }

  @Test
  void aCreateGoesAgainOnlyAfterALoadMissedTheTable() {
    server.on("POST .*", RESET, DONE);
    server.on(LOAD, MISSING);
    client.createTable(TABLE, DEFINITION);
    assertThat(server.requests(".*/tables.*"))
        .extracting(request -> request.line().split(" ")[0])
        .containsExactly("POST", "GET", "POST");
  }

  @Test
  void aCreateThatArrivesLateStillCounts() {
    server.on("POST .*", RESET, error(409, 1004, "TableAlreadyExistsException", "exists"));
    server.on(LOAD, MISSING, LOADED);
    client.createTable(TABLE, DEFINITION);
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @Test
  void theLoserOfARaceWaitsUntilTheTableHasItsOwner() {
    server.on("POST .*", error(409, 1004, "TableAlreadyExistsException", "exists"));
    server.on(LOAD, error(403, 1008, "ForbiddenException", "not authorized"), LOADED);
    assertFails(ErrorCode.ALREADY_EXISTS, () -> client.createTable(TABLE, DEFINITION));
    assertThat(client.load(TABLE, Access.WRITE).admits()).isTrue();
  }

  @Test
  void aWriteIsNotRepeatedWhileNothingLoads() {
    server.on("POST .*", RESET);
    server.on(LOAD, RESET);
    assertFails(ErrorCode.UNREACHABLE, () -> client.createTable(TABLE, DEFINITION));
    assertThat(server.requests("POST .*")).hasSize(1);
  }

  @Test
  void aDropIsSettledByLoadingAndNeverRepeated() {
    server.on("DELETE .*", RESET);
    server.on(LOAD, LOADED, MISSING);
    assertThat(client.dropTable(TABLE)).isTrue();
    server.on(LOAD, LOADED);
    assertFails(ErrorCode.UNREACHABLE, () -> client.dropTable(TABLE)).contains("It is still there");
    assertThat(server.requests("DELETE .*")).hasSize(2);
  }

  @Test
  void schemasAreSettledToo() {
    server.on("(POST|DELETE) .*", RESET);
    client.createSchema("pg", "s");
    server.on(SCHEMA, NO_SCHEMA);
    assertThat(client.dropSchema("pg", "s")).isTrue();
    assertThat(server.requests("(POST|DELETE) .*")).hasSize(2);
  }

  @Test
  void aThrottledWriteWaitsAsAskedAndNeedsNoLoad() {
    server.on("DELETE .*", raw(429, "Retry-After: 1\r\n", ""), DONE);
    long start = System.nanoTime();
    assertThat(client.dropTable(TABLE)).isTrue();
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(1));
    assertThat(server.requests(LOAD)).isEmpty();
  }

  @Test
  void aLongRetryAfterEndsTheCall() {
    String date =
        DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .format(ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));
    server.on(LOAD, raw(503, "Retry-After: " + date + "\r\n", ""));
    assertFails(ErrorCode.UNREACHABLE, () -> client.load(TABLE, Access.READ).admits())
        .contains(date);
    assertThat(server.requests(LOAD)).hasSize(1);
  }

  @Test
  void pausesGrowAndDiffer() {
    assertThat(Stream.generate(() -> Retries.pauseMillis(0)).limit(99).distinct())
        .hasSizeGreaterThan(9)
        .allMatch(ms -> ms >= 125 && ms <= 250);
    assertThat(Retries.pauseMillis(3)).isBetween(1000L, 2000L);
    assertThat(Retries.pauseMillis(99)).isBetween(5000L, 10_000L);
  }

  @Test
  void aTricklingBodyTimesOutAndGetsOneMoreAttempt() {
    server.on(LOAD, endless("{\"code\":0", " ", 100));
    try (GravitinoClient patient = server.client(Login.anonymous(), 50)) {
      assertFails(ErrorCode.UNREACHABLE, () -> patient.load(TABLE, Access.READ).admits())
          .contains("request_timeout is 1 s");
    }
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @Test
  void aRefusedConnectionNamesTheUri() throws IOException {
    server.close();
    assertFails(ErrorCode.UNREACHABLE, client::listCatalogs)
        .contains(server.uri(), "refused", "Check uri");
  }

  @Test
  void aTableThatGravitinoCannotDescribeIsAdmittedAtOnce() {
    server.on(
        LOAD,
        error(
            500,
            1002,
            "RuntimeException",
            CANNOT_LOAD.formatted("Fail to import the table entity to the store.")));
    assertThat(client.load(TABLE, Access.WRITE).admits()).isTrue();
    assertThat(server.requests(LOAD)).hasSize(1);
  }

  static Stream<Reply> lookalikes() {
    return Stream.of(
        raw(403, "", "<html>Forbidden</html>"),
        raw(401, "", ""),
        json(404, "{'code':404,'type':'route','message':'Not found'}"),
        json(200, "{'code':0}"),
        json(200, "{'code':'ok','table':{}}"),
        json(400, "{'message':'" + CANNOT_LOAD.formatted("x") + "'}"),
        error(500, 1002, "RuntimeException", "Authorization failed due to system internal error."));
  }

  @ParameterizedTest
  @MethodSource("lookalikes")
  void nothingElseIsTakenForAnAdmissionOrAMissingTable(Reply reply) {
    server.on(LOAD, reply);
    assertThatThrownBy(() -> client.load(TABLE, Access.READ).admitsIfAllowed())
        .isInstanceOf(ConnectorException.class);
  }

  @Test
  void aFailedSchemaLoadDoesNotVouchForTheTable() {
    server.on(
        SCHEMA,
        error(500, 1002, "RuntimeException", CANNOT_LOAD.formatted("Fail to import the schema")));
    server.on(LOAD, error(403, 1008, "ForbiddenException", "User 'bob' is not authorized"));
    assertFails(ErrorCode.ACCESS_DENIED, () -> client.load(TABLE, Access.READ).admits())
        .contains("SELECT_TABLE");
  }

  @Test
  void noTableRequestEntersASchemaThatWasNotSeen() {
    server.on(SCHEMA, raw(502, "", ""), raw(502, "", ""), raw(502, "", ""), NO_SCHEMA);
    assertFails(ErrorCode.UNREACHABLE, () -> client.load(TABLE, Access.READ).admits());
    assertFails(ErrorCode.NOT_FOUND, () -> client.createTable(TABLE, DEFINITION));
    assertFails(ErrorCode.NOT_FOUND, () -> client.alterTable(TABLE, List.of(), () -> false));
    assertThat(client.dropTable(TABLE)).isFalse();
    assertThat(server.requests(".*/tables.*")).isEmpty();
  }

  @Test
  void aRetryLooksAtTheSchemaAgain() {
    assertThat(client.load(TABLE, Access.READ).admits()).isTrue();
    server.on(SCHEMA, NO_SCHEMA);
    server.on(LOAD, RESET);
    assertThat(client.load(TABLE, Access.READ).admits()).isFalse();
    assertThat(server.requests(LOAD)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/api", "/api/", "//api//"})
  void everySpellingOfTheUriWorksOverOneConnection(String end) {
    try (GravitinoClient other =
        new GravitinoClient(new ServerConfig(server.uri() + end, "lake"))) {
      assertThat(other.load(TABLE, Access.WRITE).admits()).isTrue();
    }
    assertThat(server.requests("GET /api/(metalakes/lake/.*|version)")).hasSize(3);
    assertThat(server.connections()).isEqualTo(1);
  }
}
