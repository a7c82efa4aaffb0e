package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The stock MySQL-CDC source into PostgreSQL, with two writers, while the table changes. */
class ChangeCaptureIT {
  private final Schema from =
      Suite.mysql()
          .newSchema()
          .sql(
              "CREATE TABLE t (id int PRIMARY KEY, name varchar(5), old int NOT NULL); INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2)");
  private final Schema to = Suite.postgresql().missingSchema();
  private final ChangeCapture capture = new ChangeCapture(from, to);

  @BeforeEach
  void needsAServerThatTheStockSourceKnows() {
    capture.assumeSupported();
  }

  /** The source reports no change that comes while it still copies the table. */
  private void awaitLog(Job job) {
    capture.awaitRows(job, "1|a|1", "2|b|2");
    from.sql("DELETE FROM t WHERE id = 2");
    capture.awaitRows(job, "1|a|1");
  }

  @Test
  void followsEveryChangeInOrderUnderFull() {
    try (Job job = Suite.engine().submit(capture.job("schema_evolution = full"))) {
      awaitLog(job);

      from.sql(
          """
          INSERT INTO t VALUES (3, 'c', 3);
          ALTER TABLE t ADD COLUMN price decimal(4,2) AFTER id; INSERT INTO t VALUES (4, 1.5, 'd', 4);
          ALTER TABLE t CHANGE COLUMN name title varchar(20); UPDATE t SET title = 'much longer' WHERE id = 1;
          ALTER TABLE t DROP COLUMN old; INSERT INTO t VALUES (5, 2, 'e')""");

      capture.awaitRows(job, "1|much longer|NULL", "3|c|NULL", "4|d|1.50", "5|e|2.00");
      assertThat(Jobs.columns(to, "t"))
          .containsExactly(
              "id integer not null", "title character varying(20)", "price numeric(4,2)");
    }
  }

  @Test
  void restoresIntoAChangedSchemaWithNoLossNoRepeatedDdlAndNoDrop() {
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      String text =
          capture.job("schema_save_mode = RECREATE_SCHEMA, uri = \"" + gateway.uri() + "\"");
      Job first = Suite.engine().submit(text);
      awaitLog(first);
      from.sql("ALTER TABLE t ADD COLUMN early int; INSERT INTO t VALUES (3, 'c', 3, 30)");
      capture.awaitRows(first, "1|a|1|NULL", "3|c|3|30");
      first.savepoint();

      from.sql(
          """
          ALTER TABLE t ADD COLUMN late int; ALTER TABLE t DROP COLUMN old; INSERT INTO t VALUES (5, 'e', 50, 500)""");
      try (Job second = first.restore(text)) {
        capture.awaitRows(second, "1|a|1|NULL|NULL", "3|c|3|30|NULL", "5|e|NULL|50|500");
      }

      // Two columns added, and NULL allowed in the one that the source dropped.
      assertThat(gateway.requests()).filteredOn(request -> request.startsWith("PUT")).hasSize(3);
      assertThat(gateway.requests()).noneMatch(request -> request.startsWith("DELETE"));
    }
  }

  @Test
  void refusesRowsThatTheStockSourceMisreadsAfterARestore() {
    String text =
        capture
            .job("schema_evolution = full")
            .replace("STREAMING", "STREAMING, job.retry.times = 0")
            .replace("parallelism = 2", "parallelism = 1");
    Job first = Suite.engine().submit(text);
    awaitLog(first);
    first.savepoint();
    from.sql("INSERT INTO t VALUES (3, 'c', 3); ALTER TABLE t CHANGE COLUMN name title varchar(5)");

    assertThat(first.restore(text).await().assertFailed())
        .contains("GRAVITINO-15", "Start the job afresh");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1|a|1");
  }
}
