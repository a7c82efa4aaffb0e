package io.seatunnelgravitino.e2e.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.matrix.LakePlace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for Iceberg and Hive alike. Each has a subclass. */
abstract class LakeJobs {
  static final String TWO_ROWS =
      "CREATE TABLE t (id int PRIMARY KEY, v text); INSERT INTO t VALUES (1, 'a'), (2, NULL)";
  static final String NO_RETRY = "env { job.retry.times = 0 }\n";

  abstract LakePlace newPlace();

  abstract Engine engine();

  static Schema postgresql(String sql) {
    return Suite.postgresql().newSchema().sql(sql);
  }

  static String job(String from, String sourceOptions, String to, String sinkOptions) {
    return Suite.job(
        "table = \"" + from + "\"\n" + sourceOptions, "table = \"" + to + "\"\n" + sinkOptions);
  }

  JobResult copy(String from, String to, String sinkOptions) {
    return engine().run(NO_RETRY + job(from, "", to, sinkOptions));
  }

  @Test
  void saveModesAppendRefuseEmptyAndRecreate() {
    String from = postgresql(TWO_ROWS).id("t");
    LakePlace lake = newPlace();
    String to = lake.id("t");

    copy(from, to, "data_save_mode = ERROR_WHEN_DATA_EXISTS").assertSucceeded();
    copy(from, to, "").assertSucceeded();
    assertThat(lake.rows("t"))
        .as("a key makes no upserts")
        .containsExactly("1|a", "1|a", "2|NULL", "2|NULL");

    assertThat(copy(from, to, "data_save_mode = ERROR_WHEN_DATA_EXISTS").assertFailed())
        .contains(to + ": the table has rows");
    copy(from, to, "data_save_mode = DROP_DATA").assertSucceeded();
    assertThat(lake.rows("t")).containsExactly("1|a", "2|NULL");

    String other = postgresql("CREATE TABLE t (w bigint); INSERT INTO t VALUES (7)").id("t");
    copy(other, to, "schema_save_mode = RECREATE_SCHEMA").assertSucceeded();
    assertThat(lake.rows("t")).containsExactly("7");
    assertThat(lake.dataFiles("t")).hasSize(1);
  }

  @Test
  void whatCannotBeDoneIsRefusedInOneReportBeforeAnythingIsMade() {
    LakePlace lake = newPlace();
    String options =
        """
        primary_keys = [id]
        partition_by = ["hour(v)"]
        table_properties { comment = x }
        data_save_mode = CUSTOM_PROCESSING
        custom_sql = "SELECT 1"
        """;

    assertThat(copy(postgresql(TWO_ROWS).id("t"), lake.id("t"), options).assertFailed())
        .contains(
            "primary_keys: ",
            "partition_by hour(v): ",
            "table_properties: ",
            "CUSTOM_PROCESSING is not possible");
    assertThat(lake.tables()).isEmpty();
  }

  @Test
  void aSourceTakesColumnsAndTypesButNoCondition() {
    LakePlace lake = newPlace();
    copy(postgresql(TWO_ROWS).id("t"), lake.id("t"), "").assertSucceeded();
    Schema back = Suite.postgresql().missingSchema();

    assertThat(
            engine().run(job(lake.id("t"), "where = \"id = 1\"", back.id("t"), "")).assertFailed())
        .contains(lake.id("t") + ": where needs a database", "Sql transform");
    assertThat(
            engine()
                .run(job(lake.id("t"), "options { tabel = x }", back.id("t"), ""))
                .assertFailed())
        .contains("options: tabel does not apply here");
    assertThat(back.tables()).isEmpty();

    engine()
        .run(job(lake.id("t"), "columns = [v, id], column_types { id = string }", back.id("t"), ""))
        .assertSucceeded();
    assertThat(back.rows("SELECT *, pg_typeof(id) FROM t ORDER BY id"))
        .containsExactly("a|1|text", "NULL|2|text");
  }

  @Test
  void aTableGainsAndWidensColumnsWhenAJobStarts() {
    Schema from =
        postgresql(
            "CREATE TABLE t (id int, price numeric(5,2) NOT NULL, gone text NOT NULL); INSERT INTO t VALUES (1, 1.25, 'g')");
    LakePlace lake = newPlace();
    copy(from.id("t"), lake.id("t"), "").assertSucceeded();
    from.sql(
        """
        DROP TABLE t; CREATE TABLE t (added date NOT NULL, gone text, price numeric(20,2), id bigint);
        INSERT INTO t VALUES ('2024-02-29', NULL, 123456789012345678.99, 9000000000)""");

    assertThat(copy(from.id("t"), lake.id("t"), "schema_evolution = fail").assertFailed())
        .contains("column added", "column id", "column price");
    copy(from.id("t"), lake.id("t"), "").assertSucceeded();

    Schema back = Suite.postgresql().missingSchema();
    copy(lake.id("t"), back.id("t"), "").assertSucceeded();
    assertThat(back.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("1|1.25|g|NULL", "9000000000|123456789012345678.99|NULL|2024-02-29")
        .isEqualTo(lake.rows("t"));
  }

  @Test
  void aBadRowLeavesNoRowsAndNoFilesThroughRetries() {
    Schema from =
        postgresql(
            """
        CREATE TABLE t AS SELECT repeat('x', 2000) AS filler, CASE WHEN n = 12000 THEN 'many' ELSE n::text END AS v
        FROM generate_series(1, 12000) n""");
    LakePlace lake = newPlace();

    assertThat(
            engine()
                .run(
                    "env { job.retry.times = 1 }\n"
                        + job(from.id("t"), "", lake.id("t"), "column_types { v = integer }"))
                .assertFailed())
        .contains("GRAVITINO-10", lake.id("t") + ", column v", "'many'");
    assertThat(lake.rows("t")).isEmpty();
    assertThat(lake.dataFiles("t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"data_save_mode = DROP_DATA", "schema_save_mode = RECREATE_SCHEMA"})
  void aBadRowAfterSeveralCheckpointsLeavesTheOldRows(String mode) {
    LakePlace lake = newPlace();
    copy(postgresql(TWO_ROWS).id("t"), lake.id("t"), "").assertSucceeded();
    Schema from =
        postgresql(
            "CREATE TABLE t (id int PRIMARY KEY, v text); INSERT INTO t SELECT generate_series(1, 40000)");
    String source =
        "snapshot = per_range, where = \"id % 10000 <> 5 OR pg_sleep(0.2)::text = ''\", column_types { id = short }";

    JobResult result =
        engine()
            .run(
                NO_RETRY
                    + "env { checkpoint.interval = 100 }\n"
                    + job(from.id("t"), source, lake.id("t"), mode));

    assertThat(result.assertFailed()).contains("GRAVITINO-10");
    assertThat(result.log()).contains("notify finished");
    assertThat(lake.rows("t")).containsExactly("1|a", "2|NULL");
  }

  @Test
  void changesFromASourceAreNotTakenForInserts() {
    LakePlace lake = newPlace();
    String job =
        """
        source { FakeSource {
          schema { fields { id = int }, primaryKey { name = pk, columnNames = [id] } }
          rows = [{ kind = INSERT, fields = [1] }, { kind = DELETE, fields = [1] }]
        } }
        sink { Gravitino { table = "%s" } }
        """;

    assertThat(engine().run(NO_RETRY + job.formatted(lake.id("t"))).assertFailed())
        .contains("rows are only appended");
    assertThat(lake.rows("t")).isEmpty();
  }

  @Test
  void aUserWhoMayOnlyReadChangesNothing() {
    String from = postgresql(TWO_ROWS).id("t");
    LakePlace lake = newPlace();
    copy(from, lake.id("t"), "").assertSucceeded();

    try (Gateway gateway = Suite.gravitino().newGateway()) {
      gateway.denyModify(lake.id("t"));
      assertThat(
              copy(
                      from,
                      lake.id("t"),
                      "data_save_mode = DROP_DATA, uri = \"" + gateway.uri() + "\"")
                  .assertFailed())
          .contains("GRAVITINO-04");
    }
    assertThat(lake.rows("t")).hasSize(2);
  }

  /** The source stops within a file. */
  @Test
  void aJobThatIsStoppedAndRestoredRepeatsAndLosesNoRow() {
    int count = 40_000;
    LakePlace lake = newPlace();
    copy(
            postgresql("CREATE TABLE t AS SELECT generate_series(1, " + count + ") AS n").id("t"),
            lake.id("t"),
            "")
        .assertSucceeded();
    String env = "env { checkpoint.interval = 200 }\n";
    String slowly = "env { read_limit.rows_per_second = 4000 }\n";
    String options = "schema_save_mode = RECREATE_SCHEMA";

    try (Job first =
        engine().submit(env + slowly + job(lake.id("t"), "", lake.id("copy"), options))) {
      first.awaitUntil(
          "several checkpoints are complete",
          () -> first.log().split("notify finished").length > 4);
      assertThat(first.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(lake.rows("copy")).isEmpty();
      assertThat(lake.dataFiles("copy")).as("staged files").isNotEmpty();

      String wider = options + "\ncolumn_types { n = long }";
      first.restore(env + job(lake.id("t"), "", lake.id("copy"), wider)).await().assertSucceeded();
    }

    assertThat(lake.rows("copy").equals(lake.rows("t"))).as("the same %d rows", count).isTrue();
    assertThat(Suite.gravitino().get(path(lake, "copy")).ok().at("/table/columns/0/type").asText())
        .isEqualTo("long");
  }

  static String path(LakePlace lake, String table) {
    return "/catalogs/%s/schemas/%s/tables/%s".formatted((Object[]) lake.id(table).split("\\."));
  }

  @Test
  @Tag("full")
  void morePartitionsThanOpenFilesKeepEveryRow() {
    Schema from =
        postgresql(
            "CREATE TABLE t AS SELECT n, repeat('x', 500) AS filler, n % 40 AS p FROM generate_series(1, 100000) n");
    LakePlace lake = newPlace();
    Schema back = Suite.postgresql().missingSchema();

    copy(from.id("t"), lake.id("t"), "partition_by = [p]").assertSucceeded();
    copy(lake.id("t"), back.id("t"), "").assertSucceeded();

    assertThat(lake.dataFiles("t").size()).isBetween(40, 400);
    assertThat(back.row("SELECT count(*), count(DISTINCT n), bool_and(p = n % 40) FROM t"))
        .isEqualTo("100000|100000|t");
  }
}
