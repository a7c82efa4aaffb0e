package io.seatunnelgravitino.e2e.production;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

final class Jobs {
  private Jobs() {}

  /** Runs one job many times, some at once, and asserts that each succeeds. */
  static void run(Engine engine, String job, int times, int atOnce) {
    ExecutorService pool = Executors.newFixedThreadPool(atOnce);
    try {
      Callable<JobResult> one = () -> engine.run(job).assertSucceeded();
      for (Future<JobResult> result :
          Unchecked.get(() -> pool.invokeAll(Collections.nCopies(times, one)))) {
        Unchecked.get(result::get);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** A stream of about one row a second into the sink. */
  static String trickle(String sinkOptions) {
    return """
        env { job.mode = STREAMING, checkpoint.interval = 300 }
        source { FakeSource { row.num = 900, split.num = 900, schema { fields { id = int } } } }
        sink { Gravitino { %s } }
        """
        .formatted(sinkOptions);
  }

  static void awaitMoreRows(Schema schema, String table) {
    String count = "SELECT count(*) FROM " + table;
    Await.until("the table is there", Duration.ofMinutes(1), () -> schema.tables().contains(table));
    String before = schema.row(count);
    Await.until("more rows arrive", Duration.ofMinutes(1), () -> !schema.row(count).equals(before));
  }
}
