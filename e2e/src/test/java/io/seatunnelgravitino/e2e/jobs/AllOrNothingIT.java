package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Build;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A batch job's target shows its old rows or all the new ones. */
@Timeout(60)
class AllOrNothingIT extends BatchJobs {
  static Stream<Arguments> targetsAndModes() {
    return Jobs.databases()
        .flatMap(
            database ->
                Stream.of(
                    Arguments.of(database, "", 1),
                    Arguments.of(database, DROP_DATA, 2),
                    Arguments.of(database, RECREATE, 1)));
  }

  @ParameterizedTest
  @MethodSource("targetsAndModes")
  void aBadValueInALateRowLeavesTheOldRowsAndNoOtherTable(
      DatabaseCatalog database, String mode, int parallelism) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int PRIMARY KEY, v text);
        INSERT INTO t SELECT g, CASE g WHEN 120000 THEN 'many' ELSE g::text END FROM generate_series(1, 120000) g""");
    Schema to = database.newSchema().sql(OLD_ROWS);

    JobResult result =
        Suite.run(
            job(
                "job.retry.times = 1, parallelism = " + parallelism,
                table(from.id("t")),
                table(to.id("t")) + mode + "column_types { v = integer }"));

    assertThat(result.assertFailed()).contains("'many'");
    assertThat(result.log())
        .containsPattern("Summary: the job has not published its rows .*'many'");
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("-2|-2", "1|-1");
    Await.until(
        "the job's own tables are gone",
        Duration.ofSeconds(10),
        () -> to.tables().equals(List.of("t")));
  }

  @ParameterizedTest
  @MethodSource("targetsAndModes")
  void aReaderSeesTheOldRowsOrTheNewAndNeverWaitsForTheLoad(
      DatabaseCatalog database, String mode, int parallelism) {
    Schema from = numbers(40_000);
    Schema to = database.newSchema().sql(OLD_ROWS);
    String source =
        table(from.id("t")) + "where = \"id % 10000 <> 0 OR pg_sleep(0.15)::text = ''\"";
    List<String> seen = new ArrayList<>();

    try (Job job =
        Suite.engine()
            .submit(
                job(
                    "checkpoint.interval = 200, parallelism = " + parallelism,
                    source,
                    table(to.id("t")) + mode))) {
      job.awaitUntil(
          "the job ends", () -> seen.add(to.row(SIZE)) && job.status().equals("FINISHED"));
    }

    String after = mode.isEmpty() ? "40001|800019998" : "40000|800020000";
    assertThat(to.row(SIZE)).isEqualTo(after);
    assertThat(seen).hasSizeGreaterThan(3).isSubsetOf("2|-3", after);
    assertThat(to.tables()).containsExactly("t");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void allTablesOfABlockChangeOrNone(DatabaseCatalog database) {
    Schema from =
        numbers(3)
            .sql("CREATE TABLE z (n int); INSERT INTO z VALUES (-1); CREATE TABLE a AS TABLE t");
    Schema to =
        database
            .newSchema()
            .sql(OLD_ROWS + "; CREATE TABLE z (n int CHECK (n > 0)); INSERT INTO z VALUES (5)");

    assertThat(Jobs.copyAll(from, to, "", DROP_DATA).assertFailed())
        .contains("GRAVITINO-09", to.id("z"));

    assertThat(to.row(SIZE)).isEqualTo("2|-3");
    assertThat(to.rows("SELECT * FROM z")).containsExactly("5");
    assertThat(to.rows("SELECT * FROM a")).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void theSummaryCountsWhatChangedAndTheTableStaysTheSame(DatabaseCatalog database) {
    Schema from = numbers(4);
    Schema to =
        database
            .newSchema()
            .sql(
                OLD_ROWS
                    + "; INSERT INTO t VALUES (2, 2); CREATE VIEW seen AS SELECT * FROM t;"
                    + " CREATE TABLE child (id int, FOREIGN KEY (id) REFERENCES t (id)); INSERT INTO child VALUES (1)");

    assertThat(Jobs.copy(from, to, DROP_DATA).assertSucceeded().log())
        .contains(to.id("t") + ": 4 read, 2 inserted, 1 updated, 1 deleted, 0 skipped");
    assertThat(Jobs.copy(from, to, DROP_DATA).assertSucceeded().log())
        .contains(to.id("t") + ": 4 read, 0 inserted, 0 updated, 0 deleted, 0 skipped");
    assertThat(to.rows("SELECT * FROM seen ORDER BY id"))
        .containsExactly("1|1", "2|2", "3|3", "4|4");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void anEmptySourceTableEmptiesItsTargetAndAnInputWithNoRowDoesNot(DatabaseCatalog database) {
    Schema to = database.newSchema().sql(OLD_ROWS);
    String nothing =
        Suite.job(
            table(to.id("t"))
                + "connector = LocalFile, format = csv, options { path = \""
                + Build.newDirectory("empty")
                + "\" }",
            table(to.id("t")) + DROP_DATA);

    assertThat(Suite.run(nothing).assertFailed()).contains("no row came");
    assertThat(to.row(SIZE)).isEqualTo("2|-3");

    Jobs.copy(numbers(0), to, DROP_DATA).assertSucceeded();
    assertThat(to.rows("SELECT * FROM t")).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aUnionIsPublishedAsOneAndMayReadItsOwnTarget(DatabaseCatalog database) {
    Schema from = numbers(3);
    Schema to =
        database
            .newSchema()
            .sql(OLD_ROWS + "; CREATE VIEW negative AS SELECT * FROM t WHERE id < 0");
    String slow = table(from.id("t")) + "where = \"pg_sleep(0.3)::text = ''\"";
    String sink = table(to.id("t")) + DROP_DATA;

    assertThat(Suite.run(union(table(from.id("t")), slow, sink)).assertFailed())
        .contains("two incoming rows have the same value for the key");
    assertThat(to.row(SIZE)).isEqualTo("2|-3");

    Suite.run(union(table(to.id("negative")), slow, sink)).assertSucceeded();
    assertThat(to.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("-2|-2", "1|1", "2|2", "3|3");
    assertThat(to.tables()).doesNotContainNull().noneMatch(name -> name.startsWith("seatunnel"));
  }

  @Test
  void aUnionWhoseInputsMeanOtherThingsIsRefused() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE a (at timestamp); CREATE TABLE b (at timestamptz); INSERT INTO a VALUES (now()); INSERT INTO b VALUES (now())");
    Schema to = Suite.postgresql().missingSchema();

    assertThat(
            Suite.run(union(table(from.id("a")), table(from.id("b")), table(to.id("t"))))
                .assertFailed())
        .contains("column at", "first input");
    assertThat(to.rows("TABLE t")).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aSecondCopyIntoAKeylessTableNeedsASaveMode(DatabaseCatalog database) {
    Schema from = Suite.postgresql().newSchema().sql("CREATE TABLE t AS SELECT 1 AS v");
    Schema to = database.missingSchema();
    Jobs.copy(from, to, "").assertSucceeded();

    assertThat(Jobs.copy(from, to, "").assertFailed()).contains("a second copy would double them");
    Jobs.copy(from, to, "data_save_mode = APPEND_DATA").assertSucceeded();
    assertThat(to.row(SIZE)).isEqualTo("2|2");
    Jobs.copy(from, to, DROP_DATA).assertSucceeded();
    assertThat(to.row(SIZE)).isEqualTo("1|1");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void withPrimaryKeysTheLastRowOfTheSourceWinsAtAnyParallelism(DatabaseCatalog database) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, v int NOT NULL); INSERT INTO t SELECT g, g % 3 FROM generate_series(1, 75000) g");
    Schema to = database.missingSchema();

    Suite.run(job("parallelism = 3", table(from.id("t")), table(to.id("t")) + "primary_keys = [v]"))
        .assertSucceeded();

    assertThat(to.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("74998|1", "74999|2", "75000|0");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void twoBlocksThatAppendToOneTableKeepTheirStagesApart(DatabaseCatalog database) {
    Schema to = database.newSchema().sql("CREATE TABLE t (id int, v int)");
    String job =
"""
env { job.mode = BATCH, parallelism = 2 }
source { Gravitino { result_table_name = a, %s } }
        sink { Gravitino { source_table_name = a, %s }, Gravitino { source_table_name = a, %<s primary_keys = [] } }"""
            .formatted(table(numbers(3).id("t")), table(to.id("t")));

    Suite.run(job).assertSucceeded();

    assertThat(to.row(SIZE)).isEqualTo("6|12");
  }

  @Test
  void noBlockPublishesWhileAnotherIsRefusedForItsRows() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (id int, v int); INSERT INTO t VALUES (7, 1), (7, 2)");
    Schema keyless =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (id int, v int); INSERT INTO t VALUES (1, 1)");
    Schema keyed = Suite.mysql().newSchema().sql(OLD_ROWS);
    String job =
        """
        env { job.mode = BATCH }
        source { Gravitino { result_table_name = a, %s } }
        sink { Gravitino { source_table_name = a, %s }, Gravitino { source_table_name = a, %s } }"""
            .formatted(
                table(from.id("t")), table(keyless.id("t")) + DROP_DATA, table(keyed.id("t")));

    assertThat(Suite.run(job).assertFailed()).contains("two incoming rows have the same value");
    assertThat(keyless.row(SIZE)).isEqualTo("1|1");
  }

  @Test
  void aRecreatedTableHasItsOwnNamesAndCanBeLoadedFromGravitino() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id serial PRIMARY KEY, w text UNIQUE); COMMENT ON TABLE t IS 'it''s new'; INSERT INTO t (w) VALUES ('a')");
    Schema to = Suite.postgresql().missingSchema();
    Jobs.copy(numbers(2), to, "").assertSucceeded();

    Jobs.copy(from, to, RECREATE).assertSucceeded();
    Jobs.copy(from, to, "").assertSucceeded();

    assertThat(to.row("INSERT INTO t (w) VALUES ('b') RETURNING id")).isEqualTo("2");
    assertThat(
            to.rows(
                "SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace"))
        .noneMatch(name -> name.contains("seatunnel"))
        .contains("t_pkey");
    assertThat(
            Suite.gravitino()
                .get("/catalogs/pg/schemas/" + to.name() + "/tables/t")
                .body()
                .at("/table/comment")
                .asText())
        .isEqualTo("it's new");
  }
}
