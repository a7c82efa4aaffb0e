package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Names;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that is written to while it is read. */
@Timeout(120)
class OneMomentIT {
  private static String job(String env, String source, String sink) {
    return Suite.job(source, sink).replace("BATCH", "BATCH\n" + env);
  }

  static Stream<Arguments> databasesAndReaders() {
    return Jobs.databases()
        .flatMap(database -> Stream.of(Arguments.of(database, 1), Arguments.of(database, 3)));
  }

  @ParameterizedTest
  @MethodSource("databasesAndReaders")
  void allTablesAndReadersSeeOneMoment(DatabaseCatalog database, int readers) {
    try (Bank bank = new Bank(database, 100_000, readers)) {
      Schema to = Suite.postgresql().missingSchema();
      int start = bank.now();

      JobResult result =
          Suite.run(
                  job(
                      "parallelism = " + readers,
                      "tables = [\"" + bank.schema.id("*") + "\"]",
                      table(to.id("${table_name}"))))
              .assertSucceeded();

      assertThat(bank.now()).as("the client has gone on").isGreaterThan(start + 10);
      assertThat(to.row(Bank.STATE)).matches(state -> bank.wasTrueSince(start, state));
      assertThat(result.log().split("\\(part 1 of"))
          .as("one first part for each reader")
          .hasSize(readers + 1);
    }
  }

  @Test
  void aMysqlUserWhoMayNotAlignReadersGetsOne() {
    String user = Names.unique("u");
    try (Bank bank = new Bank(Suite.mysql(), 40_000, 1)) {
      bank.schema.sql(
          "CREATE USER %s IDENTIFIED BY 'secret'; GRANT SELECT ON %s.* TO %1$s"
              .formatted(user, bank.schema.name()));
      Schema from =
          new Schema(
              Suite.mysql().with(Map.of("jdbc-user", user, "jdbc-password", "secret")),
              bank.schema.name());
      Schema to = Suite.postgresql().missingSchema();

      JobResult result =
          Suite.run(
              job(
                  "parallelism = 2",
                  "tables = [\"" + from.id("*") + "\"]",
                  table(to.id("${table_name}"))));
      bank.schema.sql("DROP USER " + user);

      assertThat(result.assertSucceeded().log())
          .contains("so one reads all rows")
          .containsOnlyOnce("(part 1 of");
      assertThat(to.row(Bank.STATE)).matches(state -> bank.wasTrueSince(0, state));
    }
  }

  @Test
  void aKeylessPostgresqlTableIsSharedOutByWhereItsRowsAre() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t AS SELECT g AS n, repeat('x', 100) AS filler FROM generate_series(1, 100000) g");
    Schema to = Suite.postgresql().missingSchema();

    JobResult result =
        Suite.run(job("parallelism = 2", table(from.id("t")), table(to.id("t")))).assertSucceeded();

    assertThat(result.log().split("\\(part 1 of")).hasSize(3);
    assertThat(to.row("SELECT count(*), count(DISTINCT n) FROM t")).isEqualTo("100000|100000");
  }

  /** No snapshot shows the rows of a table that was truncated after it was taken. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "TRUNCATE z; INSERT INTO z VALUES (2)",
        "DROP TABLE z; CREATE TABLE z AS SELECT 2 AS n",
        "INSERT INTO spare VALUES (2); DROP TABLE z; ALTER TABLE spare RENAME TO z"
      })
  void aTableThatIsEmptiedBeforeItsTurnMakesTheJobStartOver(String reload) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS TABLE a; CREATE TABLE z AS TABLE a; CREATE TABLE spare (n int)");
    Schema to = Suite.postgresql().missingSchema();
    String source =
        "tables = [\"%s\"], exclude = [\"%<sspare\"], table_overrides { b { where = \"pg_sleep(1.5)::text = ''\" } }"
            .formatted(from.id("*"));

    try (Job job = Suite.engine().submit(Suite.job(source, table(to.id("${table_name}"))))) {
      job.awaitUntil("the first table is read", () -> job.log().contains("(part 1 of"));
      from.sql(reload);
      job.await().assertSucceeded();
    }

    assertThat(to.rows("SELECT * FROM a, z")).containsExactly("1|2");
  }

  @Test
  void aMysqlTableThatIsRenamedIntoPlaceMakesTheJobStartOver() throws InterruptedException {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS SELECT 1 AS n; CREATE TABLE z AS SELECT 1 AS n");
    // Tables are told apart by the second in which they were created.
    Thread.sleep(1_100);
    from.sql("CREATE TABLE spare (n int)");
    Schema to = Suite.postgresql().missingSchema();
    String source =
        "tables = [\"%s\"], exclude = [\"%<sspare\"], table_overrides { b { where = \"sleep(1.5) = 0\" } }"
            .formatted(from.id("*"));

    try (Job job = Suite.engine().submit(Suite.job(source, table(to.id("${table_name}"))))) {
      job.awaitUntil("the first table is read", () -> job.log().contains("(part 1 of"));
      from.sql("INSERT INTO spare VALUES (2); RENAME TABLE z TO old, spare TO z");
      job.await().assertSucceeded();
    }

    assertThat(to.rows("SELECT * FROM a, z")).containsExactly("1|2");
  }

  @Test
  void aSinkThatKeepsItsRowsIsNotGivenASecondMomentUnasked() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 80000)");
    String text =
        """
        env { job.mode = BATCH, job.retry.times = 0 }
        source { Gravitino { %s where = "id %% 10000 = 5 AND pg_sleep(0.2)::text = '' OR id %% 10000 <> 5" } }
        sink { Console { log.print.data = false } }"""
            .formatted(table(from.id("t")));

    try (Job job = Suite.engine().submit(text)) {
      job.awaitUntil("a range is read", () -> job.log().contains("(part 1 of"));
      job.savepoint();

      assertThat(job.restore(text).await().assertFailed())
          .contains("GRAVITINO-15", "snapshot = per_range");
      assertThat(
              job.restore(text.replace("where", "snapshot = per_range, where"))
                  .await()
                  .assertSucceeded()
                  .log())
          .doesNotContain("Read 10001 rows");
    }
  }
}
