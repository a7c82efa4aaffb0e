package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.PgBouncer;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Jobs through a pool in transaction mode, which an application shares. */
@Tag("full")
class PgBouncerIT {
  private static final int SERVER_CONNECTIONS = 10;

  /** All that one client of a server connection can leave to the next. */
  private static final String LEFT_BEHIND =
      """
      SELECT name FROM pg_settings WHERE source = 'session' AND name !~ '^transaction_'
        AND name NOT IN ('application_name', 'TimeZone', 'DateStyle', 'client_encoding', 'standard_conforming_strings')
      UNION ALL SELECT statement FROM pg_prepared_statements
      UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
      UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()""";

  private Postgresql database;
  private PgBouncer pool;
  private DatabaseCatalog pooled;
  private String uri;

  @BeforeEach
  void startPool() throws IOException {
    assumeTrue(PgBouncer.executable().isPresent(), "Install the Debian package pgbouncer");
    database = AtExit.close(((Postgresql) Suite.postgresql().database()).newDatabase());
    pool = AtExit.close(new PgBouncer(database, SERVER_CONNECTIONS));
    pooled = DatabaseCatalog.register(Names.unique("pg"), database);
    // Only the jobs go through the pool, as Gravitino itself leaves its search_path in one.
    Gateway gateway = AtExit.close(Suite.gravitino().newGateway());
    gateway.replaceInAnswers(
        requireNonNull(database.catalogProperties().get("jdbc-url")), pool.url());
    uri = "uri = \"" + gateway.uri() + "\"\n";
  }

  /** Holds every server connection at once, so as to see each. */
  private List<String> leftBehind() throws SQLException {
    List<String> found = new ArrayList<>();
    List<Connection> clients = new ArrayList<>();
    for (int i = 0; i < SERVER_CONNECTIONS; i++) {
      Connection client = pool.connect();
      clients.add(client);
      client.setAutoCommit(false);
      try (Statement statement = client.createStatement();
          ResultSet rows = statement.executeQuery(LEFT_BEHIND)) {
        while (rows.next()) {
          found.add(rows.getString(1));
        }
      }
    }
    for (Connection client : clients) {
      client.rollback();
      client.close();
    }
    return found;
  }

  @Test
  void readsAndWritesExactlyAndLeavesNothingInThePool() throws SQLException {
    Schema from = pooled.newSchema();
    for (int n = 0; n < 8; n++) {
      from.sql(
          """
          CREATE TABLE t%d (id serial PRIMARY KEY, share float8, span interval, data bytea);
          INSERT INTO t%<d SELECT g, g / 7.0, (-g) * interval '25 hours', 'ab' FROM generate_series(1, 12000) g"""
              .formatted(n));
    }
    Schema to = pooled.newSchema();
    from.sql(
        "ALTER DATABASE %s SET extra_float_digits = -3; ALTER DATABASE %<s SET bytea_output = escape"
            .formatted(database.name()));
    assertThat(leftBehind()).isEmpty();

    Jobs.copyAll(from, to, uri, uri).assertSucceeded();
    from.sql("UPDATE t3 SET share = share / 3");
    Jobs.copyAll(from, to, uri, uri).assertSucceeded();
    Suite.run(
            uri + table(from.id("t0")),
            uri
                + table(to.id("t0"))
                + "data_save_mode = CUSTOM_PROCESSING, custom_sql = \"DELETE FROM t0\"")
        .assertSucceeded();

    Suite.run(
            uri
                + "tables =  [\"%s\", \"%s\"], table_overrides { t1 { where = \"id < 9\" }, t2 { where = \"id > 9\" } }"
                    .formatted(from.id("t1"), from.id("t2")),
            uri + table(to.id("shared")))
        .assertSucceeded();

    assertThat(pool.logins())
        .as("logins, with the test's own")
        .isGreaterThan(2 * SERVER_CONNECTIONS);
    assertThat(leftBehind()).isEmpty();
    for (String name : from.tables()) {
      assertThat(
              to.row(
                  "SELECT count(*) FROM (TABLE %s INTERSECT TABLE %s.%1$s) same"
                      .formatted(name, from.name())))
          .isEqualTo("12000");
    }
    assertThat(to.row("SELECT count(*) FROM shared")).isEqualTo("11999");
  }

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void theSimulationHoldsAndHarmsNoApplicationOnThePool() throws SQLException {
    Schema own = pooled.newSchema().sql("CREATE TABLE visit (at timestamptz)");
    AtomicBoolean ended = new AtomicBoolean();
    CompletableFuture<Integer> visits =
        CompletableFuture.supplyAsync(
            () -> Unchecked.get(() -> visit(own, ended)), task -> new Thread(task).start());
    List<Simulation.Fault> faults =
        List.of(
            Simulation.Fault.NONE,
            Simulation.Fault.BAD_ROW,
            Simulation.Fault.TERMINATED_CONNECTIONS,
            Simulation.Fault.SAVEPOINT);
    Runnable terminate =
        () ->
            own.sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'seatunnel-gravitino' AND state = 'idle in transaction'");
    try {
      assertThat(new Simulation(Suite.engine(), List.of(pooled), terminate, uri, faults).run(3, 48))
          .containsKey("NONE FINISHED");
    } finally {
      ended.set(true);
    }

    assertThat(own.row("SELECT count(*) FROM visit")).isEqualTo(visits.join().toString());
    assertThat(leftBehind()).isEmpty();
  }

  /** An application that writes through the pool, and finds nothing of another client's there. */
  private int visit(Schema own, AtomicBoolean ended) throws SQLException, InterruptedException {
    int visits = 0;
    try (Connection client = pool.connect();
        Statement statement = client.createStatement()) {
      for (; !ended.get(); visits++) {
        statement.execute("INSERT INTO " + own.name() + ".visit VALUES (now())");
        assertThat(statement.executeQuery(LEFT_BEHIND).next()).isFalse();
        Thread.sleep(50);
      }
    }
    return visits;
  }

  @Test
  void findsTwoRowsWithOneKeyAcrossCheckpoints() throws SQLException {
    Jobs.assertFindsARepeatedKeyAcrossCheckpoints(pooled.newSchema(), uri);

    assertThat(leftBehind()).isEmpty();
  }

  @Test
  void refusesATableWhosePolicyHidesRowsOnEveryServerConnection() throws SQLException {
    String role = Names.unique("reader");
    Schema from =
        pooled
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int); INSERT INTO t SELECT generate_series(1, 10);
        ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON t USING (id <= 3);
        CREATE ROLE %s; GRANT SELECT ON t TO %<s; CREATE VIEW seen AS TABLE t; ALTER VIEW seen OWNER TO %<s"""
                    .formatted(role));
    try {
      assertThat(leftBehind()).isEmpty();
      assertThat(
              Suite.run(
                      uri + table(from.id("seen")),
                      table(Suite.postgresql().missingSchema().id("t")))
                  .assertFailed())
          .contains("row-level security");
      assertThat(leftBehind()).isEmpty();
    } finally {
      from.sql("DROP OWNED BY %s; DROP ROLE %<s".formatted(role));
    }
  }
}
