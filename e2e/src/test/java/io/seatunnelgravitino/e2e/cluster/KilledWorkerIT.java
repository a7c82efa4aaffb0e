package io.seatunnelgravitino.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One of two workers dies in the middle of a direct copy. */
@Tag("full")
@Timeout(240)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KilledWorkerIT {
  private static final List<String> TABLES = IntStream.range(0, 12).mapToObj(n -> "t" + n).toList();
  private static final int ROWS = 20_000;

  /**
   * A speed limit would turn the direct copy off, so the query itself is slow. Queries that only
   * look for the bounds of ranges do not ask for {@code label}, and stay quick.
   */
  private static final String PAUSE =
      """
      CREATE FUNCTION pause() RETURNS boolean LANGUAGE sql
      AS $$ SELECT current_query() NOT LIKE '%label%' OR pg_sleep(0.08)::text = '' $$""";

  private final Schema from = Suite.postgresql().newSchema().sql(PAUSE);
  private final Cluster cluster = new Cluster();

  @BeforeAll
  void fillTables() {
    for (String table : TABLES) {
      from.sql(
          """
          CREATE TABLE %1$s (id int PRIMARY KEY, label text);
          INSERT INTO %1$s SELECT g, '%1$s-' || g FROM generate_series(1, %2$d) g; ANALYZE %1$s"""
              .formatted(table, ROWS));
    }
  }

  @AfterAll
  void stopCluster() {
    cluster.close();
  }

  @ParameterizedTest(name = "checkpoints: {0}")
  @ValueSource(booleans = {false, true})
  void keyedTablesGetEveryRowOnce(boolean checkpoints) {
    Schema to = Suite.postgresql().missingSchema();
    Function<String, List<String>> rows = table -> to.rows("TABLE " + table);

    copyAndKill(checkpoints, into(to.id("${table_name}")), rows).assertSucceeded();

    assertCopied(rows);
  }

  @ParameterizedTest(name = "checkpoints: {0}")
  @ValueSource(booleans = {false, true})
  void keylessTablesGetEveryRowOnce(boolean checkpoints) {
    Schema to = Suite.postgresql().missingSchema();
    Function<String, List<String>> rows = table -> to.rows("TABLE " + table);

    copyAndKill(checkpoints, into(to.id("${table_name}")) + "primary_keys = []", rows)
        .assertSucceeded();
    assertCopied(rows);
  }

  @ParameterizedTest(name = "checkpoints: {0}")
  @ValueSource(booleans = {false, true})
  void icebergTablesGetEveryRowOnce(boolean checkpoints) {
    IcebergPlace to = IcebergPlace.missing();

    copyAndKill(checkpoints, into(to.id("${table_name}")), to::rows).assertSucceeded();

    assertCopied(to::rows);
  }

  /** With checkpoints, the worker lives until one is complete, so that the job resumes from it. */
  private JobResult copyAndKill(
      boolean checkpoints, String sink, Function<String, List<String>> rows) {
    String env =
        "job.retry.times = 15, job.retry.interval.seconds = 2\n"
            + (checkpoints ? "checkpoint.interval = 1000" : "");
    String source =
        "tables = [\"%s\"], where = \"id %% 1000 <> 0 OR %s.pause()\", snapshot = %s"
            .formatted(from.id("*"), from.name(), checkpoints ? "per_range" : "consistent");
    try (Job job = cluster.copy(env, source, sink)) {
      job.awaitUntil(
          "both workers copy in blocks",
          () -> Cluster.workerLogs(job).stream().allMatch(log -> log.contains("blocks (part")));
      if (checkpoints) {
        job.awaitUntil("a checkpoint is complete", () -> job.log().contains("notify finished"));
      }
      assertThat(rows.apply(TABLES.get(0))).as("rows before the end").isEmpty();
      long readBefore = rangesRead(job);
      cluster.replaceWorker();

      JobResult result = job.await();
      assertThat(result.log().contains("Restore time 1")).as("the kill hit the job").isTrue();
      if (result.succeeded()) {
        assertThat(rangesRead(job)).as("ranges read in the end").isGreaterThan(readBefore);
      }
      return result;
    }
  }

  private static long rangesRead(Job job) {
    return job.log().lines().filter(line -> line.contains("blocks (part")).count();
  }

  private void assertCopied(Function<String, List<String>> rows) {
    for (String table : TABLES) {
      List<String> copy = rows.apply(table);
      assertThat(copy.size()).as("rows in %s", table).isEqualTo(ROWS);
      assertThat(Set.copyOf(copy).equals(Set.copyOf(from.rows("TABLE " + table))))
          .as("the same rows in %s", table)
          .isTrue();
    }
  }

  private static String into(String id) {
    return "table = \"" + id + "\"\n";
  }
}
