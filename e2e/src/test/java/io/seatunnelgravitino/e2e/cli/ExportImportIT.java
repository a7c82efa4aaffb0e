package io.seatunnelgravitino.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportImportIT {
  private static final String COLUMNS =
      """
      SELECT attname || ' ' || replace(format_type(atttypid, atttypmod), '(6)', '')
        || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END
      FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum
      """;

  private final Cli cli = Cli.onSuite();

  @ParameterizedTest
  @CsvSource({
    "seatunnel, ''",
    "gravitino, 'u uuid, t time, at timestamptz, code varchar(5) DEFAULT ''x'', doc jsonb,'",
    "iceberg, 'u uuid, t time, at timestamptz,'",
    "orc, 'u uuid, t time, at timestamptz,'",
    "arrow, 'u uuid, t time, at timestamptz,'",
    "spark-sql, 'at timestamptz, code varchar(5),'"
  })
  void exportedTableImportsAsTheSame(String format, String moreColumns) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t ("
                    + moreColumns
                    + " id bigint NOT NULL, total numeric(9,2), day date, b bytea)");
    Schema to = Suite.postgresql().missingSchema();
    Path file = Cli.file("exported", "");

    cli.run("export", from.id("t"), "--format", format, "--output", file).assertExit(0);
    cli.run("import", file, "--to", to.id("t")).assertExit(0);

    assertThat(to.rows(COLUMNS)).isEqualTo(from.rows(COLUMNS));
  }

  @Test
  void sampleCreatesItsTableAndLaterEvolvesIt() {
    Schema to = Suite.postgresql().newSchema();
    Path first =
        Cli.file(
            "clicks.jsonl",
            "{\"id\":1,\"at\":\"2024-06-01T12:00:00Z\",\"user\":{\"name\":\"Ada\"}}\n");
    Path later = Cli.file("clicks.jsonl", "{\"id\":2,\"price\":1.5}\n");

    assertThat(cli.run("import", first).assertExit(0).out()).containsPattern("at +timestamp_tz");
    cli.run("import", first, "--to", to.id("t"), "--dry-run").assertExit(0);
    assertThat(to.tables()).isEmpty();

    cli.run("import", first, "--to", to.id("t"), "--primary-key", "id").assertExit(0);
    to.sql("ALTER TABLE t ALTER at SET NOT NULL, ALTER at SET DEFAULT now()");
    cli.run("import", later, "--to", to.id("t"), "--schema-evolution", "fail").assertExit(1);
    cli.run("import", later, "--to", to.id("t")).assertExit(0);
    assertThat(cli.run("import", first, "--to", to.id("t")).assertExit(0).out())
        .contains("Nothing needed to change.");

    assertThat(to.rows(COLUMNS))
        .containsExactly(
            "id bigint NOT NULL",
            "at timestamp with time zone NOT NULL",
            "user jsonb",
            "price double precision");
  }

  @Test
  void jobReadsASampleIntoTheTableThatWasInferredFromIt() {
    Schema to = Suite.postgresql().newSchema();
    Path sample =
        Cli.file(
            "sample.jsonl",
            """
            {"id":1,"at":"2024-06-01T12:00:00+0200","day":"2024/06/01","n":0.1,"big":1e-30,"any":7}
            {"id":2,"n":0.30000000000000004,"big":12345678.123456789012,"any":{"a":[1]}}
            """);
    cli.run("import", sample, "--to", to.id("t")).assertExit(0);

    String table = "table = \"" + to.id("t") + "\"";
    Suite.run(
            table + ", connector = LocalFile, format = json, options { path = \"" + sample + "\" }",
            table)
        .assertSucceeded();

    assertThat(
            to.rows(
                "SELECT at AT TIME ZONE 'UTC', day, n, trim_scale(big), \"any\" FROM t ORDER BY id"))
        .containsExactly(
            "2024-06-01 10:00:00|2024-06-01|0.1|0." + "0".repeat(29) + "1|7",
            "NULL|NULL|0.30000000000000004|12345678.123456789012|{\"a\":[1]}");
  }

  @Test
  void seatunnelBlockWorksInAStockJobWithNoPlugin() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE t (
                  id bigint PRIMARY KEY, code varchar(5) UNIQUE, total numeric(9,2) DEFAULT 0, day date,
                  at timestamptz, tags text[], prices numeric(5,2)[], "odd.name" boolean);
                COMMENT ON COLUMN t.code IS 'it''s "short", in ${HOME}'
                """);
    String block = cli.run("export", from.id("t"), "--format", "seatunnel").assertExit(0).out();
    Path rows =
        Cli.file(
            "rows.json",
            """
            {"id":7,"code":"ab","total":12.5,"day":"2024-06-01","at":"2024-06-01T12:00:00+02:00",\
            "tags":["x","y"],"prices":[1.25],"odd.name":true}
            """);
    String job =
        """
        env { job.mode = BATCH }
        source { LocalFile { path = "%s", file_format_type = json
        %s } }
        sink { Console {} }
        """
            .formatted(rows, block);

    JobResult result = SeaTunnelHome.assemble(SeaTunnelHome.OLDEST).runLocal(job, Map.of());

    assertThat(result.assertSucceeded().log())
        .contains("id<BIGINT>, code<STRING>, total<Decimal(9, 2)>, day<DATE>")
        .contains("7, ab, 12.5, 2024-06-01, 2024-06-01T12:00:00+02:00, [x, y], [1.25], true");
  }
}
