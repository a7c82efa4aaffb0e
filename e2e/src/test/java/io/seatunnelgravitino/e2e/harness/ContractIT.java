package io.seatunnelgravitino.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gravitino;
import io.seatunnelgravitino.e2e.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the stand-in to what Gravitino 1.3.0 answered for PostgreSQL and MySQL catalogs. Against a
 * real server, it shows that the recordings still hold.
 */
class ContractIT {
  private static final Path RECORDINGS = Build.TARGET.resolve("test-classes/recordings/jdbc");

  @TestFactory
  Stream<DynamicTest> answersAsRecorded() throws IOException {
    try (Stream<Path> files = Files.walk(RECORDINGS)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^_.][^.]*\\.json"))
          .sorted()
          .toList()
          .stream()
          .map(
              file ->
                  DynamicTest.dynamicTest(
                      RECORDINGS.relativize(file).toString(), () -> replay(Recording.read(file))));
    }
  }

  @Test
  void passwordIsOnlyInTheCredentials() {
    DatabaseCatalog catalog = Suite.postgresql();
    String password = catalog.database().catalogProperties().get("jdbc-password");

    assertThat(Suite.gravitino().get("/catalogs/pg").ok().toString())
        .contains("jdbc-url", "jdbc-postgresql")
        .doesNotContain(password);
    assertThat(
            Suite.gravitino()
                .get("/objects/catalog/pg/credentials")
                .ok()
                .at("/credentials/0/credentialInfo/jdbc-password")
                .asText())
        .isEqualTo(password);
  }

  @Test
  void partitionsAreListedButNotTheirParentOrViews() {
    Schema schema =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE parent (id int) PARTITION BY RANGE (id);
                CREATE TABLE child PARTITION OF parent DEFAULT;
                CREATE VIEW seen AS SELECT 1 AS one
                """);

    assertThat(Suite.gravitino().get(tables(schema)).ok().findValuesAsText("name"))
        .containsExactly("child");
  }

  @Test
  void postgresqlAlterHitsTheLowerCaseTwin() {
    Schema schema =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE \"Orders\" (id int); CREATE TABLE orders (id int)");
    String addColumn =
        """
        {"updates": [{"@type": "addColumn", "fieldName": ["z"], "type": "integer"}]}
        """;

    Suite.gravitino().call("PUT", tables(schema) + "/Orders", addColumn).ok();

    assertThat(
            schema.rows(
                "SELECT attrelid::regclass FROM pg_attribute WHERE attname = 'z'"
                    + " AND attrelid IN ('orders'::regclass, '\"Orders\"'::regclass)"))
        .containsExactly("orders");
  }

  @Test
  void mysqlCommentChangeShrinksABinaryColumn() {
    Schema schema = Suite.mysql().newSchema().sql("CREATE TABLE t (bin binary(16))");
    String comment =
        """
        {"updates": [{"@type": "updateColumnComment", "fieldName": ["bin"], "newComment": "c"}]}
        """;

    Suite.gravitino().call("PUT", tables(schema) + "/t", comment).ok();

    assertThat(schema.row("SHOW COLUMNS FROM t")).startsWith("bin|binary(1)|");
  }

  private static void replay(Recording recording) {
    DatabaseCatalog catalog = recording.isMysql() ? Suite.mysql() : Suite.postgresql();
    Schema schema =
        recording.recordedSchema().equals("nope") ? catalog.missingSchema() : catalog.newSchema();
    Path base = recording.file().resolveSibling("_base-table.json");
    recording
        .setup()
        .ifPresentOrElse(
            schema::sql,
            () -> {
              if (Files.exists(base)) {
                String table = Recording.read(base).json().at("/request/body").toString();
                Suite.gravitino()
                    .call("POST", tables(schema), table.replace("a_empty", recording.table()))
                    .ok();
              }
            });
    expect(recording, schema);
    recording.followingLoad().ifPresent(load -> expect(load, schema));
  }

  private static void expect(Recording recording, Schema schema) {
    JsonNode body = recording.json().at("/request/body");
    String path = recording.path(schema);
    Gravitino.Answer answer =
        switch (recording.method()) {
          case "GET" -> Suite.gravitino().get(path);
          case "DELETE" -> Suite.gravitino().delete(path);
          default -> Suite.gravitino().call(recording.method(), path, body.toString());
        };
    JsonNode recorded = recording.json().path("response");

    assertThat(answer.status() + " " + essence(answer.body(), schema.name()))
        .as("%s: %s", RECORDINGS.relativize(recording.file()), answer.body().path("message"))
        .isEqualTo(
            recorded.path("status")
                + " "
                + essence(recorded.path("body"), recording.recordedSchema()));
  }

  /** An answer less what differs between runs: times, the order of keys, the database's wording. */
  static String essence(JsonNode body, String schema) {
    if (body.has("message")) {
      String message = body.path("message").asText().replaceAll("(?s), reason \\[.*", "");
      return body.path("code")
          + " "
          + body.path("type").asText()
          + " "
          + message.replace("[" + schema + "]", "[schema]").replaceAll("catalog \\[.*", "catalog");
    }
    return sorted(body).toString();
  }

  private static Object sorted(JsonNode node) {
    if (node.isObject()) {
      Map<String, Object> fields = new TreeMap<>();
      node.properties().forEach(field -> fields.put(field.getKey(), sorted(field.getValue())));
      fields.remove("audit");
      // MySQL answers this from statistics that it refreshes when it likes.
      fields.remove("auto-increment-offset");
      fields.computeIfPresent(
          "indexes",
          (key, list) -> ((List<?>) list).stream().map(String::valueOf).sorted().toList());
      return fields;
    }
    return node.isArray() ? node.valueStream().map(ContractIT::sorted).toList() : node;
  }

  private static String tables(Schema schema) {
    return "/catalogs/" + schema.catalog().name() + "/schemas/" + schema.name() + "/tables";
  }
}
