package io.seatunnelgravitino.e2e.jobs;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.engine.Job;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A stream from the stock MySQL-CDC source into PostgreSQL, both tables named {@code t}. */
public record ChangeCapture(Schema from, Schema to) {
  private static final AtomicInteger SERVER_IDS = new AtomicInteger(6000);

  /** Skips the test on a server that the stock source cannot read. */
  public void assumeSupported() {
    assumeTrue(
        from.row("SELECT VERSION()").matches("8\\.[0-3]\\..*|.*MariaDB.*"),
        "MySQL 8.4 has no SHOW MASTER STATUS");
  }

  /** The job's text, with {@code parallelism = 2}. */
  public String job(String sinkOptions) {
    Map<String, String> login = from.catalog().database().catalogProperties();
    int serverId = SERVER_IDS.addAndGet(10);
    return """
        env { job.mode = STREAMING, parallelism = 2, checkpoint.interval = 300 }
        source { MySQL-CDC {
          base-url = "%s/%s", username = "%s", password = "%s", table-names = ["%2$s.t"]
          server-id = "%d-%d", server-time-zone = UTC, debezium { include.schema.changes = true }
        } }
        sink { Gravitino { table = "%s", %s } }
        """
        .formatted(
            login.get("jdbc-url"),
            from.name(),
            login.get("jdbc-user"),
            login.get("jdbc-password"),
            serverId,
            serverId + 5,
            to.id("t"),
            sinkOptions);
  }

  /** Waits until the target holds just these rows, in the order of their ids. */
  public void awaitRows(Job job, String... rows) {
    job.awaitUntil(
        "the rows " + List.of(rows),
        () ->
            !to.tables().isEmpty() && to.rows("SELECT * FROM t ORDER BY id").equals(List.of(rows)));
  }
}
