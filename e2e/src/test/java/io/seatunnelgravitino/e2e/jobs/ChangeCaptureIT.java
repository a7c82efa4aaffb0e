package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.Await;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The stock MySQL-CDC source into PostgreSQL, with two writers, while the table changes. */
class ChangeCaptureIT {
  private static final AtomicInteger SERVER_IDS = new AtomicInteger(6000);

  private final Schema from =
      Suite.mysql()
          .newSchema()
          .sql(
              "CREATE TABLE t (id int PRIMARY KEY, name varchar(5), old int NOT NULL); INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2)");
  private final Schema to = Suite.postgresql().missingSchema();

  @BeforeEach
  void needsAServerThatTheStockSourceKnows() {
    assumeTrue(
        from.row("SELECT VERSION()").matches("8\\.[0-3]\\..*|.*MariaDB.*"),
        "MySQL 8.4 has no SHOW MASTER STATUS");
  }

  private String job(String sinkOptions) {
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

  private void awaitRows(Job job, String... rows) {
    Await.until(
        "the rows " + List.of(rows),
        Duration.ofSeconds(60),
        () -> {
          if (job.status().equals("FAILED")) {
            job.await().assertSucceeded();
          }
          return !to.tables().isEmpty()
              && to.rows("SELECT * FROM t ORDER BY id").equals(List.of(rows));
        });
  }

  /** The source reports no change that comes while it still copies the table. */
  private void awaitLog(Job job) {
    awaitRows(job, "1|a|1", "2|b|2");
    from.sql("DELETE FROM t WHERE id = 2");
    awaitRows(job, "1|a|1");
  }

  @Test
  void followsEveryChangeInOrderUnderFull() {
    try (Job job = Suite.engine().submit(job("schema_evolution = full"))) {
      awaitLog(job);

      from.sql(
          """
          INSERT INTO t VALUES (3, 'c', 3);
          ALTER TABLE t ADD COLUMN price decimal(4,2) AFTER id; INSERT INTO t VALUES (4, 1.5, 'd', 4);
          ALTER TABLE t CHANGE COLUMN name title varchar(20); UPDATE t SET title = 'much longer' WHERE id = 1;
          ALTER TABLE t DROP COLUMN old; INSERT INTO t VALUES (5, 2, 'e')""");

      awaitRows(job, "1|much longer|NULL", "3|c|NULL", "4|d|1.50", "5|e|2.00");
      assertThat(Jobs.columns(to, "t"))
          .containsExactly(
              "id integer not null", "title character varying(20)", "price numeric(4,2)");
    }
  }

  @Test
  void restoresIntoAChangedSchemaWithNoLossNoRepeatedDdlAndNoDrop() {
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      String text = job("schema_save_mode = RECREATE_SCHEMA, uri = \"" + gateway.uri() + "\"");
      Job first = Suite.engine().submit(text);
      awaitLog(first);
      from.sql("ALTER TABLE t ADD COLUMN early int; INSERT INTO t VALUES (3, 'c', 3, 30)");
      awaitRows(first, "1|a|1|NULL", "3|c|3|30");
      first.savepoint();

      from.sql(
          """
          ALTER TABLE t ADD COLUMN late int; ALTER TABLE t DROP COLUMN old; INSERT INTO t VALUES (5, 'e', 50, 500)""");
      try (Job second = first.restore(text)) {
        awaitRows(second, "1|a|1|NULL|NULL", "3|c|3|30|NULL", "5|e|NULL|50|500");
      }

      // Two columns added, and NULL allowed in the one that the source dropped.
      assertThat(gateway.requests()).filteredOn(request -> request.startsWith("PUT")).hasSize(3);
      assertThat(gateway.requests()).noneMatch(request -> request.startsWith("DELETE"));
    }
  }

  @Test
  void refusesRowsThatTheStockSourceMisreadsAfterARestore() {
    String text =
        job("schema_evolution = full")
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
