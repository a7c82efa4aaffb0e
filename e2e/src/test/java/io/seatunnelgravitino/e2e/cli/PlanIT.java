package io.seatunnelgravitino.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanIT {
  private final Cli cli = Cli.onSuite();

  @Test
  void foretellsTheJobAndChangesNothing() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE fresh (id int PRIMARY KEY, tags text[]); CREATE INDEX by_tags ON fresh (tags);
                CREATE TABLE grown (id bigint, note text); CREATE TABLE same (id int);
                CREATE TABLE wrong (id text)
                """);
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE grown (id int); CREATE TABLE same (id int); CREATE TABLE wrong (id date)");
    String job =
        Suite.job(
            "tables = [\"" + from.id("*") + "\"]", "table = \"" + to.id("${table_name}") + "\"");
    Path file = Cli.file("job.conf", job);

    try (Gateway gateway = Suite.gravitino().newGateway()) {
      JsonNode tables =
          cli.run("plan", file, "--json", "--uri", gateway.uri())
              .assertExit(1)
              .json()
              .get("tables");
      assertThat(tables)
          .extracting(table -> table.get("action").asText())
          .containsExactly("create", "alter", "keep", "refuse");
      assertThat(tables.at("/0/notCarried").toString()).contains("by_tags");
      assertThat(tables.at("/1/changes").toString()).contains("widen column id", "add column note");
      assertThat(gateway.requests()).isNotEmpty().allMatch(request -> request.startsWith("GET "));
      assertThat(Suite.run(job).assertFailed()).contains(tables.at("/3/refusals/0").asText());
    }
    assertThat(to.tables()).containsExactlyInAnyOrder("grown", "same", "wrong");

    to.sql("DROP TABLE wrong");
    assertThat(cli.run("plan", file).assertExit(0).out())
        .contains("CREATE " + to.id("fresh") + ", from " + from.id("fresh"))
        .containsPattern("tags +text\\[] +text\\[]");
    Suite.run(job).assertSucceeded();
    assertThat(cli.run("plan", file).assertExit(0).out()).contains("Tables: keep 4.");
  }

  @Test
  void saysWhereStockPluginsKeepItFromKnowing() {
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE fake (n int); INSERT INTO fake VALUES (1)");
    Path file =
        Cli.file(
            "job.conf",
            """
            source {
              FakeSource { schema { fields { n = int } }, result_table_name = fake }
              Jdbc { password = ${UNSET}, result_table_name = jdbc }
            }
            transform { Sql { source_table_name = fake, result_table_name = sql, query = "..." } }
            sink {
              Gravitino { source_table_name = fake, table = "${to}fake", data_save_mode = DROP_DATA }
              Gravitino { source_table_name = jdbc, table = "${to}jdbc" }
              Gravitino { source_table_name = sql, table = ${to}sql }
              Console { source_table_name = fake }
            }
            """);

    assertThat(cli.run("plan", file, "-i", "to=" + to.id("")).assertExit(0).out())
        .contains(
            "KEEP " + to.id("fake"),
            "All rows that the table has are replaced.",
            to.id("jdbc") + ": the stock source Jdbc #2",
            to.id("sql") + ": only the transform Sql",
            "what the stock sink Console #4 does");
    cli.run("plan", file, "-i", "to=" + to.id(""), "--strict").assertExit(1);
    assertThat(to.row("SELECT count(*) FROM fake")).isEqualTo("1");
  }

  @Test
  void checksTransportsWithoutOpeningThem() {
    Schema shop = Suite.postgresql().newSchema().sql("CREATE TABLE t (id int)");
    Path file =
        Cli.file(
            "job.conf",
            """
            source {
              Gravitino {
                table = ${t}, result_table_name = files, connector = LocalFile, format = ${format}
                options { path = "/nowhere" }
              }
              Gravitino { table = ${t}, result_table_name = fake, connector = FakeSource }
            }
            sink {
              Gravitino { table = ${t}, source_table_name = files, connector = Console }
              Gravitino {
                table = ${t}, source_table_name = fake, connector = LocalFile, format = orc
                options { path = "/nowhere" }
              }
            }
            """);
    Cli besideEngine = cli.with("SEATUNNEL_HOME", Suite.home().path().toString());

    for (Cli either : List.of(cli, besideEngine)) {
      assertThat(
              either
                  .run("plan", file, "-i", "t=" + shop.id("t"), "-i", "format=parquet")
                  .assertExit(0)
                  .out())
          .contains("Tables: keep 2.");
    }
    Path formatless =
        Cli.file(
            "job.conf",
            Suite.job("table = \"" + shop.id("t") + "\", connector = LocalFile", "table = a.b.c"));
    assertThat(cli.run("plan", formatless).assertExit(2).err()).contains("format is missing");
  }

  @Test
  void wrongJobFileIsWrongUseAndShowsNoSecret() {
    Path misspelt = Cli.file("job.conf", Suite.job("tabel = \"a.b.c\"", "table = \"a.b.d\""));
    Path broken = Cli.file("job.conf", "source {\n  Jdbc { password = hunter2@home }\n}");

    assertThat(cli.run("plan", misspelt).assertExit(2).err()).contains("Did you mean table?");
    assertThat(cli.run("plan", broken).assertExit(2).err())
        .hasLineCount(1)
        .contains("job.conf:2: ")
        .doesNotContain("hunter2");
  }
}
