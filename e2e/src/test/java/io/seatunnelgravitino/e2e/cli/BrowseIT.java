package io.seatunnelgravitino.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The commands that only look, and the exit codes. */
class BrowseIT {
  private final Cli cli = Cli.onSuite();

  @Test
  void listsCatalogsSchemasAndTables() {
    Schema shop =
        Suite.postgresql().newSchema().sql("CREATE TABLE b (id int); CREATE TABLE a (id int)");
    String catalog = shop.catalog().name();

    assertThat(cli.run("list").assertExit(0).out())
        .containsPattern(catalog + " +relational +jdbc-postgresql");
    assertThat(cli.run("list", catalog).assertExit(0).out().lines())
        .contains(catalog + "." + shop.name());
    assertThat(
            cli.run("list", catalog + "." + shop.name(), "--json")
                .assertExit(0)
                .json()
                .get("tables"))
        .extracting(JsonNode::asText)
        .containsExactly(shop.id("a"), shop.id("b"));
  }

  @Test
  void describesTypesKeysAndComments() {
    Schema shop =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE t (id serial PRIMARY KEY, code varchar(5) UNIQUE, total numeric(9,2));
                COMMENT ON COLUMN t.total IS 'in €'
                """);

    assertThat(cli.run("describe", shop.id("t")).assertExit(0).out())
        .containsPattern("id +integer +int +integer +no +auto-increment")
        .containsPattern("total +decimal\\(9,2\\) +decimal\\(9, 2\\) .* in €")
        .contains("Primary key: id", "Unique key: code");
    JsonNode code = cli.run("describe", shop.id("t"), "--json").json().at("/columns/1");
    assertThat(code.get("gravitinoType").asText()).isEqualTo("varchar(5)");
    assertThat(code.get("seatunnelType").asText()).isEqualTo("string");
  }

  @Test
  void mysqlNeedsItsDriverOrTheUsersWordToDoWithout() {
    Schema shop = Suite.mysql().newSchema().sql("CREATE TABLE t (n mediumint)");
    Cli driverless = new Cli(Suite.gravitino().environment());

    assertThat(cli.run("describe", shop.id("t")).assertExit(0).out())
        .containsPattern("n +integer +int +mediumint");
    assertThat(driverless.run("describe", shop.id("t")).assertExit(0).out())
        .contains("Gravitino's word alone");
    assertThat(driverless.run("export", shop.id("t"), "--format", "spark-sql").assertExit(2).err())
        .contains("driver", "--gravitino-only");
    assertThat(
            driverless
                .run("export", shop.id("t"), "--format", "spark-sql", "--gravitino-only")
                .out())
        .contains("`n` INT");
  }

  @Test
  void diffGuardsAContract() {
    Schema shop =
        Suite.postgresql().newSchema().sql("CREATE TABLE t (id bigint NOT NULL, note text)");
    Path same = Cli.file("same.sql", "id BIGINT NOT NULL, note STRING");
    Path older = Cli.file("older.sql", "id INT NOT NULL");

    cli.run("diff", same, shop.id("t")).assertExit(0);
    assertThat(cli.run("diff", older, shop.id("t")).assertExit(1).out())
        .containsPattern("safe +id +type integer -> long")
        .containsPattern("safe +note +added");
    cli.run("diff", older, shop.id("t"), "--allow-safe").assertExit(0);
    assertThat(
            cli.run("diff", shop.id("t"), older, "--allow-safe", "--json")
                .assertExit(1)
                .json()
                .get("changes"))
        .hasSize(2)
        .allMatch(change -> change.get("breaking").asBoolean());
  }

  @Test
  void failuresAreOneLineWithTheirExitCode() {
    Schema shop = Suite.postgresql().newSchema().sql("CREATE TABLE orders (id int)");
    Path deep = Cli.file("deep.sql", "a " + "ARRAY<".repeat(500_000));

    assertThat(cli.run("describe", shop.id("ordrs")).assertExit(1).err())
        .hasLineCount(1)
        .contains("Did you mean orders?");
    assertThat(cli.run("import", deep).assertExit(2).err())
        .hasLineCount(1)
        .contains("deep.sql:1:387: nested more than 64");
    assertThat(new Cli(Map.of()).run("list").assertExit(2).err()).hasLineCount(1).contains("--uri");
    cli.run("export", shop.id("orders")).assertExit(2);
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      gateway.denyLoad(shop.id("orders"));
      cli.run("describe", shop.id("orders"), "--uri", gateway.uri()).assertExit(1);
      gateway.down();
      Cli impatient = cli.with("GRAVITINO_MAX_RETRIES", "0");
      assertThat(impatient.run("--uri", gateway.uri(), "list").assertExit(3).err()).hasLineCount(1);
      Cli patient = cli.with("GRAVITINO_MAX_RETRIES", "5");
      assertThat(patient.run("--uri", gateway.uri(), "list").err()).startsWith("Listing ... ");
      Cli.Outcome traced = impatient.run("list", "--uri", gateway.uri(), "--stacktrace", "--json");
      assertThat(traced.err()).contains("\tat ");
      assertThat(traced.json().at("/error/code").asText()).isEqualTo("GRAVITINO-05");
    }
  }
}
