package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import org.junit.jupiter.api.Test;

class IdleConnectionsIT {
  /** The second view drops the connections that wait, as a server's idle time-out would. */
  @Test
  void aWriterOutlivesTheLossOfItsIdleMetadataConnection() {
    Schema from = Suite.postgresql().newSchema();
    from.sql(
        """
        CREATE VIEW a AS SELECT 1 AS n;
        CREATE FUNCTION drop_idle() RETURNS int LANGUAGE plpgsql AS $$ DECLARE dropped int; BEGIN
          PERFORM pg_sleep(1.5);
          SELECT count(pg_terminate_backend(pid)) INTO dropped FROM pg_stat_activity
          WHERE datname = current_database() AND application_name = 'seatunnel-gravitino' AND state = 'idle';
          PERFORM pg_sleep(0.3);
          RETURN dropped; END $$;
        CREATE VIEW b AS SELECT drop_idle() AS n""");
    Schema to = Suite.postgresql().missingSchema();
    String job =
        Suite.job(
            "tables = [\"%s\", \"%s\"]".formatted(from.id("a"), from.id("b")),
            table(to.id("${table_name}")));

    Suite.run(job.replace("BATCH", "BATCH, job.retry.times = 0")).assertSucceeded();

    assertThat(to.row("SELECT a.n, b.n > 0 FROM a, b")).isEqualTo("1|t");
  }
}
