package io.seatunnelgravitino.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A job that moves the rows {@code 1|n1} to {@code count|ncount}.
 *
 * @param env settings for the job's env block
 * @param source the options of a Gravitino source that holds those rows
 */
record Copy(int count, String env, String source, Endpoint sink) {
  /** Runs the job with a setting that slows it, and takes a savepoint once rows arrive. */
  Scenario.Remainder stopOn(Engine released, String brake) {
    try (Job job = released.submit(text(brake))) {
      job.awaitUntil("rows arrive", () -> !sink.rows().get().isEmpty());
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(sink.rows().get().size()).as("rows at the savepoint").isBetween(1, count - 1);
      return current -> finish(job, current);
    }
  }

  private void finish(Job stopped, Engine current) {
    try (Job job = stopped.restoreOn(current, text(""))) {
      if (env.contains("STREAMING")) {
        job.awaitUntil("all rows arrive", () -> Set.copyOf(sink.rows().get()).size() >= count);
        assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      } else {
        job.await().assertSucceeded();
      }
    }
    List<String> rows = sink.rows().get();
    Set<String> distinct = Set.copyOf(rows);
    List<String> expected = IntStream.rangeClosed(1, count).mapToObj(n -> n + "|n" + n).toList();
    assertThat(expected.stream().filter(row -> !distinct.contains(row)).limit(10))
        .as("the first rows that are missing")
        .isEmpty();
    assertThat(rows.size()).as("rows, repeats included").isEqualTo(count);
  }

  private String text(String brake) {
    return Suite.job(source, sink.options())
        .replace(
            "job.mode = BATCH", env + "\ncheckpoint.interval = 300, job.retry.times = 0\n" + brake);
  }
}
