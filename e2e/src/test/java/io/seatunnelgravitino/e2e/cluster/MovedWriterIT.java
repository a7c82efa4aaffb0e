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
  private static final int MOST_CLUSTERS = 10;
  private static final int RESTORES_PER_CLUSTER = 4;
  private static final Pattern TOOK_THE_LOG =
      Pattern.compile("subtask (\\d+) add splits: incremental-split");

  /**
   * The engine cannot be told where a task goes, so the job is restored until the logs show that it
   * has happened. On a warmed-up cluster reader 0 nearly always asks first, hence the new clusters.
   */
  @Test
  void aRestoredJobGoesOnWhenItsChangesReachAnotherNode() {
    boolean moved = false;
    for (int attempt = 0; attempt < MOST_CLUSTERS && !moved; attempt++) {
      Schema from =
          Suite.mysql()
              .newSchema()
              .sql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)");
      ChangeCapture capture = new ChangeCapture(from, Suite.postgresql().missingSchema());
      capture.assumeSupported();
      try (Cluster cluster = new Cluster()) {
        moved = restoreUntilMoved(cluster, capture);
      }
    }
    assertThat(moved).as("the changes reached another node in one of the restores").isTrue();
  }

  /** Every restore must give the copy, whether its changes reach another node or not. */
  private static boolean restoreUntilMoved(Cluster cluster, ChangeCapture capture) {
    String text =
        capture
            .job("")
            .replace(
                "parallelism = 2", "job.retry.times = 0, parallelism = " + Cluster.PARALLELISM);
    Job job = cluster.submit(text);
    awaitCopy(capture, job);
    // The source reports no change of columns until it has moved on to the binary log.
    capture.from().sql("INSERT INTO t VALUES (2)");
    awaitCopy(capture, job);

    for (int restores = 0; restores < RESTORES_PER_CLUSTER; restores++) {
      addColumnAndRow(capture.from());
      awaitCopy(capture, job);
      String formerReader = readerOfTheLog(job);
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");

      addColumnAndRow(capture.from());
      job = job.restore(text);
      awaitCopy(capture, job);
      if (isIdleOnAnotherNode(job, formerReader)) {
        return true;
      }
    }
    return false;
  }

  private static void addColumnAndRow(Schema from) {
    from.sql(
        "ALTER TABLE t ADD COLUMN c%1$s int; INSERT INTO t (id, c%1$s) VALUES (%1$s, -%1$s)"
            .formatted(from.row("SELECT max(id) + 1 FROM t")));
  }

  private static void awaitCopy(ChangeCapture capture, Job job) {
    capture.awaitRows(
        job, capture.from().rows("SELECT * FROM t ORDER BY id").toArray(String[]::new));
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
