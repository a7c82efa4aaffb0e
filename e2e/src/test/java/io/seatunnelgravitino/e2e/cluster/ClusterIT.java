package io.seatunnelgravitino.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Direct copies whose readers run on two workers at once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterIT {
  private static final List<String> TABLES = List.of("keyed", "keyless", "small");
  private static final String DIGEST =
      "SELECT count(*), md5(string_agg(t::text, ',' ORDER BY t::text)) FROM %s t";

  private final Schema from =
      Suite.postgresql()
          .newSchema()
          .sql(
              """
              CREATE TABLE keyed (id int PRIMARY KEY, name text, amount numeric(12,2));
              INSERT INTO keyed SELECT g, nullif('é' || g % 7, 'é0'), g * 0.01 FROM generate_series(1, 100000) g;
              CREATE TABLE keyless AS SELECT id % 1000 AS id, name FROM keyed;
              CREATE TABLE small AS SELECT * FROM keyed WHERE id <= 3;
              ANALYZE keyed, keyless, small""");
  private final Cluster cluster = new Cluster();

  @AfterAll
  void stopCluster() {
    cluster.close();
  }

  @Test
  void bothWorkersCopyIntoPostgresql() {
    Schema to = Suite.postgresql().missingSchema();

    copyOnBothWorkers(to.id("${table_name}"), "in binary blocks");

    assertThat(to.tables()).isEqualTo(TABLES);
    for (String table : TABLES) {
      String digest = DIGEST.formatted(table);
      assertThat(to.row(digest)).as(table).isEqualTo(from.row(digest));
    }
  }

  @Test
  void bothWorkersCopyIntoIceberg() {
    IcebergPlace to = IcebergPlace.missing();

    copyOnBothWorkers(to.id("${table_name}"), "in blocks");

    for (String table : TABLES) {
      List<String> expected = from.rows("TABLE " + table).stream().sorted().toList();
      assertThat(to.rows(table).equals(expected)).as("the same rows in %s", table).isTrue();
    }
  }

  private void copyOnBothWorkers(String target, String form) {
    String source = "tables = [\"" + from.id("*") + "\"]";
    try (Job job = cluster.copy("job.retry.times = 0", source, "table = \"" + target + "\"")) {
      job.await().assertSucceeded();

      for (String log : Cluster.workerLogs(job)) {
        assertThat(log.lines().filter(line -> line.matches(".*Read [1-9]\\d* rows of .*")))
            .as("what a worker read")
            .anyMatch(line -> line.contains(form))
            .noneMatch(line -> line.contains("one by one"));
      }
    }
  }
}
