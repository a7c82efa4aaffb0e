package io.seatunnelgravitino.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Await;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs of stock connectors only, in a home that has the plugin installed. */
class EngineIT {
  private static final String STREAM =
      """
      env { job.mode = STREAMING, checkpoint.interval = 500, job.retry.times = 100 }
      env { job.retry.interval.seconds = 1 }
      source { FakeSource { row.num = 1, schema { fields { id = int } } } }
      sink { Console {} }
      """;

  private static String printing(String word) {
    return """
        env { job.mode = BATCH }
        source { FakeSource {
          schema { fields { word = string } }
          rows = [{ kind = INSERT, fields = ["%s"] }]
        } }
        sink { Console {} }
        """
        .formatted(word);
  }

  @Test
  void jobsThatRunTogetherHaveTheirOwnLogs() {
    Job first = Suite.engine().submit(printing("aardvark"));
    Job second = Suite.engine().submit(printing("zebra"));

    assertThat(first.await().assertSucceeded().log())
        .contains(": aardvark")
        .doesNotContain("zebra");
    assertThat(second.await().assertSucceeded().log()).contains(": zebra");
  }

  @Test
  void aLocalRunIsAProcessOfItsOwn() {
    JobResult result = Suite.home().runLocal(printing("okapi"), Map.of());

    assertThat(result.assertSucceeded().log()).contains(": okapi");
  }

  @Test
  void aJobThatCannotBeParsedGivesItsError() {
    JobResult result = Suite.run("env {}\nsource { Nowhere {} }\nsink { Console {} }");

    assertThat(result.assertFailed()).contains("Nowhere").doesNotContain("\tat ");
  }

  @Test
  void aStreamIsStoppedRestoredAndCancelled() {
    Job job = Suite.engine().submit(STREAM);
    awaitCheckpoint(job, 0);
    assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");

    try (Job restored = job.restore(STREAM)) {
      awaitCheckpoint(restored, 0);
      assertThat(restored.cancel().status()).isEqualTo("CANCELED");
    }
  }

  @Test
  @Tag("full")
  void aStreamOutlivesItsWorker() {
    try (Engine cluster = Engine.startCluster(Suite.home(), Map.of())) {
      Job job = cluster.submit(STREAM);
      awaitCheckpoint(job, 0);

      cluster.killWorker();
      cluster.startWorker();

      awaitCheckpoint(job, checkpoints(job));
      assertThat(job.status()).isEqualTo("RUNNING");
    }
  }

  private static void awaitCheckpoint(Job job, long seen) {
    Await.until("a checkpoint completes", Duration.ofMinutes(2), () -> checkpoints(job) > seen);
  }

  private static long checkpoints(Job job) {
    return job.log().lines().filter(line -> line.contains("notify finished")).count();
  }
}
