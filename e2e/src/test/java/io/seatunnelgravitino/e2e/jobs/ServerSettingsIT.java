package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Mysql;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a database, a URL or a catalog says about its connections. */
class ServerSettingsIT {
  private static DatabaseCatalog withUrlParameters(DatabaseCatalog catalog, String parameters) {
    return catalog.with(
        Map.of(
            "jdbc-url", catalog.database().catalogProperties().get("jdbc-url") + "?" + parameters));
  }

  private static JobResult copyOnce(Schema from, String sourceOptions, Schema to) {
    return Suite.run(
        Suite.job(table(from.id("t")) + sourceOptions, table(to.id("t")))
            .replace("BATCH", "BATCH, job.retry.times = 0"));
  }

  @Test
  void noLimitOfPostgresqlEndsOrChangesACopy() {
    try (Postgresql database = ((Postgresql) Suite.postgresql().database()).newDatabase()) {
      DatabaseCatalog catalog =
          withUrlParameters(
              DatabaseCatalog.register(Names.unique("pg"), database), "socketTimeout=1");
      Schema from =
          catalog
              .newSchema()
              .sql(
                  """
          CREATE TABLE t (id int, tag uuid, doc xml, share float8, span interval);
          INSERT INTO t VALUES (1, '3f2b8c1e-5d47-4a90-b6e3-71c0d9a2f584', 'two <a/> parts', 0.1::float8 + 0.2, '-1 day 2 hours')""");
      Schema to =
          catalog
              .newSchema()
              .sql(
                  """
          CREATE TABLE t (LIKE %s.t);
          CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.2); RETURN NEW; END';
          CREATE TRIGGER slow BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION slow()"""
                      .formatted(from.name()));
      String alter = "ALTER DATABASE " + database.name();
      Stream.of(
              "statement_timeout = '900ms'",
              "idle_in_transaction_session_timeout = '900ms'",
              "xmloption = document",
              "quote_all_identifiers = on",
              "extra_float_digits = -3",
              "IntervalStyle = sql_standard",
              "default_transaction_isolation = serializable")
          .forEach(setting -> from.sql(alter + " SET " + setting));

      copyOnce(from, "where = \"pg_sleep(1.2)::text = ''\"", to).assertSucceeded();

      from.sql(alter + " RESET ALL");
      assertThat(to.rows("SELECT * FROM t")).isEqualTo(from.rows("SELECT * FROM t"));
    }
  }

  @Test
  void noIdleTimeOutMakesAWriterForgetItsKeys() {
    Schema to =
        Suite.postgresql()
            .with(
                Map.of(
                    "gravitino.bypass.connectionInitSqls",
                    "SELECT set_config('idle_session_timeout', '300ms', false) WHERE current_setting('application_name') = 'seatunnel-gravitino'"))
            .newSchema();

    Jobs.assertFindsARepeatedKeyAcrossCheckpoints(to, "");
  }

  @Test
  void commitsCustomSqlWhateverTheCatalogSays() {
    Schema from =
        Suite.mysql().newSchema().sql("CREATE TABLE t (id int); INSERT INTO t VALUES (2)");
    Schema to =
        Suite.mysql()
            .with(Map.of("gravitino.bypass.connectionInitSqls", "SET autocommit = 1"))
            .newSchema()
            .sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1)");

    try (Gateway gateway = Suite.gravitino().newGateway()) {
      // For the job alone, as Gravitino's own connections would keep their locks for good.
      gateway.replaceInAnswers("autocommit = 1", "autocommit = 0");
      Jobs.copy(
              from,
              to,
              "uri = \"%s\", data_save_mode = CUSTOM_PROCESSING, custom_sql = \"DELETE FROM t\""
                  .formatted(gateway.uri()))
          .assertSucceeded();
    }

    assertThat(to.rows("SELECT id FROM t")).containsExactly("2");
  }

  @Test
  void noLimitOfMysqlEndsOrCutsACopy() {
    String timeLimit =
        ((Mysql) Suite.mysql().database()).isMariaDb()
            ? "max_statement_time=0.9"
            : "max_execution_time=900";
    Schema from =
        withUrlParameters(
                Suite.mysql(),
                "socketTimeout=1000&maxRows=40&sessionVariables=sql_select_limit=30," + timeLimit)
            .newSchema()
            .sql(
                "CREATE TABLE t (id int); INSERT INTO t WITH RECURSIVE n (id) AS (SELECT 1 UNION SELECT id + 1 FROM n WHERE id < 50) SELECT id FROM n");
    Schema to = Suite.postgresql().missingSchema();

    copyOnce(from, "where = \"id > 1 OR SLEEP(1.2) = 0\"", to).assertSucceeded();

    assertThat(to.row("SELECT count(DISTINCT id) FROM t")).isEqualTo("50");
  }

  @Test
  void readsNoRowThatMysqlHasNotCommitted() throws SQLException {
    String isolation =
        ((Mysql) Suite.mysql().database()).isMariaDb() ? "tx_isolation" : "transaction_isolation";
    Schema from =
        withUrlParameters(Suite.mysql(), "sessionVariables=" + isolation + "='READ-UNCOMMITTED'")
            .newSchema()
            .sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1)");
    Schema to = Suite.postgresql().missingSchema();

    try (Connection application = from.catalog().database().connect(from.name());
        Statement statement = application.createStatement()) {
      statement.execute("BEGIN; INSERT INTO t VALUES (2)");
      copyOnce(from, "", to).assertSucceeded();
    }

    assertThat(to.rows("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void connectsWithWhatTheCatalogGivesGravitinosPool() {
    Schema from =
        Suite.postgresql()
            .with(
                Map.of(
                    "gravitino.bypass.connectionProperties",
                        "sslmode=prefer;options=-c app.tenant=7",
                    "gravitino.bypass.connectionInitSqls",
                        "SET app.region = 'north'; SET app.shop = 'one'"))
            .newSchema()
            .sql(
                "CREATE VIEW t AS SELECT current_setting('app.tenant') AS a, current_setting('app.region') AS b, current_setting('app.shop') AS c");
    Schema to = Suite.postgresql().missingSchema();

    copyOnce(from, "", to).assertSucceeded();

    assertThat(to.rows("SELECT * FROM t")).containsExactly("7|north|one");
  }

  @Test
  void closesAConnectionWhoseSetUpFails() {
    String failsForUs =
        "SELECT 1 / (current_setting('application_name') <> 'seatunnel-gravitino')::int";
    Schema from =
        Suite.postgresql()
            .with(Map.of("gravitino.bypass.connectionInitSqls", failsForUs))
            .newSchema()
            .sql("CREATE TABLE t (id int)");

    assertThat(copyOnce(from, "", Suite.postgresql().missingSchema()).assertFailed())
        .contains("division by zero");

    Await.until(
        "the connection is gone",
        Duration.ofSeconds(5),
        () ->
            from.rows(
                    "SELECT pid FROM pg_stat_activity WHERE application_name = 'seatunnel-gravitino' AND query LIKE 'SELECT 1 /%'")
                .isEmpty());
  }
}
