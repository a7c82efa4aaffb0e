package io.seatunnelgravitino.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.jobs.ChangeCapture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * After a restore, the stock MySQL-CDC source gives the binary log to whichever reader asks first.
 * Its writer may then be on another node than the one whose state holds the table's columns.
 */
@Tag("full")
class MovedWriterIT {
  private static final int MOST_RESTORES = 30;
  private static final Pattern TOOK_THE_LOG =
      Pattern.compile("subtask (\\d+) add splits: incremental-split");

  private final Schema from =
      Suite.mysql()
          .newSchema()
          .sql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)");
  private final Schema to = Suite.postgresql().missingSchema();
  private final ChangeCapture capture = new ChangeCapture(from, to);
  private int lastId = 2;

  /** The engine cannot be told where a task goes, so the job is restored until it has happened. */
  @Test
  void aRestoredJobGoesOnWhenItsChangesReachAnotherNode() {
    capture.assumeSupported();
    String text =
        capture
            .job("")
            .replace(
                "parallelism = 2", "job.retry.times = 0, parallelism = " + Cluster.PARALLELISM);
    try (Cluster cluster = new Cluster()) {
      Job job = cluster.submit(text);
      capture.awaitRows(job, "1");
      // The source reports no change of columns until it has moved on to the binary log.
      from.sql("INSERT INTO t VALUES (2)");
      capture.awaitRows(job, "1", "2");

      boolean moved = false;
      for (int restores = 0; restores < MOST_RESTORES && !moved; restores++) {
        addColumnAndRow();
        awaitCopy(job);
        String formerReader = readerOfTheLog(job);
        assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");

        addColumnAndRow();
        job = job.restore(text);
        awaitCopy(job);
        moved = isIdleOnAnotherNode(job, formerReader);
      }
      assertThat(moved).as("the changes reached another node in one of the restores").isTrue();
    }
  }

  private void addColumnAndRow() {
    lastId++;
    from.sql(
        "ALTER TABLE t ADD COLUMN c%1$d int; INSERT INTO t (id, c%1$d) VALUES (%1$d, -%1$d)"
            .formatted(lastId));
  }

  private void awaitCopy(Job job) {
    capture.awaitRows(job, from.rows("SELECT * FROM t ORDER BY id").toArray(String[]::new));
  }

  private static String readerOfTheLog(Job job) {
    Matcher line = TOOK_THE_LOG.matcher(job.log());
    assertThat(line.find()).as("a reader took the binary log").isTrue();
    return line.group(1);
  }

  private static boolean isIdleOnAnotherNode(Job job, String reader) {
    return Cluster.workerLogs(job).stream()
        .filter(log -> !TOOK_THE_LOG.matcher(log).find())
        .anyMatch(log -> log.contains("Reader " + reader + " send NoMoreElement"));
  }
}
