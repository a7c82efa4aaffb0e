package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Batch jobs that are retried, cancelled, stopped and restored. */
@Timeout(60)
class RecoveryIT extends BatchJobs {
  @ParameterizedTest
  @MethodSource(DATABASES)
  void nothingIsPublishedIfAnotherPipelineOfTheJobFailsLater(DatabaseCatalog database) {
    Schema from = numbers(3);
    Schema to = database.newSchema().sql("CREATE TABLE t (id int, v int)");
    String job =
        """
        env { job.mode = BATCH, job.retry.times = 1 }
        source {
          Gravitino { result_table_name = a, %s }
          Gravitino { result_table_name = b, %<s where = "pg_sleep(0.4)::text = '' AND 1 / (id - 3) < 5" }
        }
        sink {
          Gravitino { source_table_name = a, %s }
          Console { source_table_name = b }
        }"""
            .formatted(table(from.id("t")), table(to.id("t")));

    assertThat(Suite.run(job).assertFailed()).contains("division by zero");
    assertThat(to.rows("SELECT * FROM t")).isEmpty();

    Suite.run(job.replace("id - 3", "id + 3")).assertSucceeded();
    assertThat(to.row(SIZE)).isEqualTo("3|6");
    assertThat(to.tables()).containsExactly("t");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void keylessRowsArriveOnceThoughASecondSinkFailsAsItPublishes(DatabaseCatalog database) {
    Schema from = numbers(3);
    Schema to =
        database
            .newSchema()
            .sql(
                "CREATE TABLE t (id int, v int); CREATE TABLE strict (id int, v int CHECK (v < 3)); INSERT INTO strict VALUES (0, 0)");
    String job =
        """
        env { job.mode = BATCH, parallelism = 2 }
        source { Gravitino { result_table_name = a, %s } }
        sink { Gravitino { source_table_name = a, %s }, Gravitino { source_table_name = a, %s data_save_mode = APPEND_DATA } }"""
            .formatted(table(from.id("t")), table(to.id("t")), table(to.id("strict")));

    assertThat(Suite.run(job).assertFailed()).contains("break a constraint");

    assertThat(to.row(SIZE)).isIn("0|NULL", "3|6");
  }

  @Test
  void aRestoreOfAJobThatHasPublishedPublishesNothing() {
    Schema to = Suite.mysql().newSchema().sql("CREATE TABLE t (id int, v int)");
    String text = Suite.job(table(numbers(3).id("t")), table(to.id("t")));
    Job job = Suite.engine().submit(text);
    job.await().assertSucceeded();

    assertThat(job.restore(text).await().assertSucceeded().log())
        .contains("an earlier attempt of this job has published");
    assertThat(to.row(SIZE)).isEqualTo("3|6");
  }

  static Stream<Arguments> sourcesThatAreRestored() {
    return Jobs.databases()
        .flatMap(
            database ->
                Stream.of(
                    Arguments.of(database, "consistent", OLD_ROWS),
                    Arguments.of(database, "per_range", OLD_ROWS),
                    Arguments.of(database, "per_range", "CREATE TABLE t (id int, v int)")));
  }

  @ParameterizedTest
  @MethodSource("sourcesThatAreRestored")
  void aSavepointPublishesNothingAndItsRestoreEverything(
      DatabaseCatalog database, String snapshot, String target) {
    Schema from = numbers(80_000);
    Schema to = database.newSchema().sql(target);
    String before = to.row(SIZE);
    String text =
        Suite.job(
            table(from.id("t"))
                + "snapshot = "
                + snapshot
                + ", where = \"id % 10000 <> 5 OR pg_sleep(0.15)::text = ''\"",
            table(to.id("t")) + DROP_DATA);

    try (Job job = Suite.engine().submit(text)) {
      job.awaitUntil("a range is read", () -> job.log().contains("(part 1 "));
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(to.row(SIZE)).isEqualTo(before);

      assertThat(job.restore(text).await().assertSucceeded().log().contains("starts over"))
          .isEqualTo(snapshot.equals("consistent"));
    }
    assertThat(to.row(SIZE)).isEqualTo("80000|3200040000");
    assertThat(to.tables()).containsExactly("t");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aLaterJobRemovesWhatAStoppedOneStagedAndNothingOfARunningOne(DatabaseCatalog database) {
    Schema from = numbers(80_000);
    Schema to = database.newSchema().sql(OLD_ROWS);
    String slow =
        job(
            "checkpoint.interval = 200",
            table(from.id("t"))
                + "snapshot = per_range, where = \"id % 10000 <> 5 OR pg_sleep(0.4)::text = ''\"",
            table(to.id("t")) + DROP_DATA);
    try (Job stopped = Suite.engine().submit(slow)) {
      stopped.awaitUntil("rows are staged", () -> to.tables().size() == 2);
      stopped.savepoint();
    }
    List<String> left = to.tables();
    Schema all = Suite.postgresql().missingSchema();
    Jobs.copyAll(to, all, "", "").assertSucceeded();
    assertThat(all.tables()).as("what * matches").containsExactly("t");

    try (Job running = Suite.engine().submit(slow)) {
      running.awaitUntil(
          "other rows are staged", () -> to.tables().size() == 2 && !to.tables().equals(left));
      Jobs.copy(numbers(3), to, DROP_DATA).assertSucceeded();
      running.await().assertSucceeded();
    }
    assertThat(to.row(SIZE)).isIn("80000|3200040000", "3|6");
    assertThat(to.tables()).containsExactly("t");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aJobThatIsCancelledWhileItWaitsToPublishPublishesNothing(DatabaseCatalog database)
      throws SQLException {
    Schema to = database.newSchema().sql(OLD_ROWS);
    try (Connection reader = database.database().connect(to.name());
        Statement statement = reader.createStatement()) {
      reader.setAutoCommit(false);
      statement.execute(SIZE);
      Job job =
          Suite.engine().submit(Suite.job(table(numbers(3).id("t")), table(to.id("t")) + RECREATE));
      job.awaitUntil(
          "it gives way",
          () -> to.row(SIZE).equals("2|-3") && job.nodeLogs().get(0).contains("Giving way"));

      assertThat(job.cancel().status()).isEqualTo("CANCELED");
    }
    assertThat(to.row(SIZE)).isEqualTo("2|-3");
  }

  /** The engine restarts a pipeline before it has heard of the second failure, and then hangs. */
  @Tag("full")
  @RepeatedTest(8)
  void aJobWhoseWritersAllLoseTheirConnectionsIsRetried() {
    Postgresql own = AtExit.close(((Postgresql) Suite.postgresql().database()).newDatabase());
    Schema to = DatabaseCatalog.register(Names.unique("pg"), own).newSchema().sql(OLD_ROWS);

    try (Job job =
        Suite.engine()
            .submit(
                job(
                    "parallelism = 3",
                    table(numbers(400_000).id("t")),
                    table(to.id("t")) + DROP_DATA))) {
      job.awaitUntil("rows are staged", () -> to.tables().size() == 2);
      own.terminateConnectionsOfJobs();
      job.await().assertSucceeded();
    }
    assertThat(to.row(SIZE)).isEqualTo("400000|80000200000");
  }

  @Test
  void aSavepointAfterOneInputHasEndedRestoresWithEveryRowOnce() {
    Schema to = Suite.postgresql().newSchema().sql("CREATE TABLE t (id int, v int)");
    String slow =
        table(numbers(80_000).id("t"))
            + "snapshot = per_range, where = \"id % 10000 <> 5 OR pg_sleep(0.3)::text = ''\"";
    String text = union(table(numbers(3).id("t")), slow, table(to.id("t")));

    try (Job job = Suite.engine().submit(text)) {
      job.awaitUntil("the first input has ended", () -> job.log().contains("notify finished"));
      job.trySavepoint();
      assertThat(job.await().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(to.rows("TABLE t")).isEmpty();

      job.restore(text).await().assertSucceeded();
    }
    assertThat(to.row(SIZE)).isEqualTo("80003|3200040006");
  }
}
