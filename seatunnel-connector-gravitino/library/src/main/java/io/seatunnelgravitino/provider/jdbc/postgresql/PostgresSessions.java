package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.jdbc.AutoSave;

/**
 * Behind a pooler such as PgBouncer, the next transaction of a server connection may be another
 * program's, so there each setting ends with our transaction. A server connection that is ours
 * alone gets them once, as a job with many small tables has thousands of transactions.
 */
final class PostgresSessions implements Dialect.Sessions {
  /** How values are printed and parsed. */
  private static final Map<String, String> SPELLING =
      ImmutableMap.<String, String>builder()
          .put("TimeZone", "UTC")
          .put("DateStyle", "ISO, YMD")
          .put("IntervalStyle", "postgres")
          .put("extra_float_digits", "3")
          .put("bytea_output", "hex")
          .put("standard_conforming_strings", "on")
          .put("array_nulls", "on")
          .put("xmloption", "content")
          .put("quote_all_identifiers", "off")
          .build();

  /** The limits that would end a long copy, or return only some of its rows. */
  private static final Map<String, String> NO_LIMITS =
      ImmutableMap.of(
          "statement_timeout", "0",
          "lock_timeout", "0",
          "idle_in_transaction_session_timeout", "0",
          "gin_fuzzy_search_limit", "0");

  private static final int FIRST_VERSION_WITH_TRANSACTION_TIMEOUT = 17;

  private static final int FIRST_VERSION_THAT_CHECKS_CLIENTS = 14;

  private final Dialect dialect;

  PostgresSessions(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    properties.setProperty("ApplicationName", "seatunnel-gravitino");
    properties.setProperty("tcpKeepAlive", "true");
    // Otherwise the driver sends its own settings with SET, outside any transaction.
    properties.setProperty("assumeMinServerVersion", "12");
    return Sql.connect("org.postgresql.Driver", "postgresql-<version>.jar", url, properties);
  }

  @Override
  public Optional<String> prepare(Connection connection, Dialect.Purpose purpose)
      throws SQLException {
    Map<String, String> settings = commonSettings(connection);
    settings.putAll(settingsFor(purpose));
    if (purpose == Dialect.Purpose.WRITE
        && connection.getMetaData().getDatabaseMajorVersion() >= FIRST_VERSION_THAT_CHECKS_CLIENTS
        && isOnLinux(connection)) {
      // Or a cancelled job's statement would go on, and keep its locks.
      settings.put("client_connection_check_interval", "1s");
    }
    String mode =
        "TRANSACTION ISOLATION LEVEL "
            + (purpose == Dialect.Purpose.SNAPSHOT ? "REPEATABLE READ" : "READ COMMITTED")
            + (purpose == Dialect.Purpose.WRITE ? "; " : ", READ ONLY; ");
    boolean pooled = isPooled(connection);
    configureDriver(connection, pooled);
    if (pooled) {
      return Optional.of("SET " + mode + set(settings, true));
    }
    Sql.execute(connection, "SET SESSION CHARACTERISTICS AS " + mode + set(settings, false));
    return Optional.empty();
  }

  private static boolean isOnLinux(Connection connection) throws SQLException {
    return Sql.strings(connection, "SELECT pg_catalog.version()").get(0).contains("linux");
  }

  /** Not by properties, over which the URL's would win. */
  private static void configureDriver(Connection connection, boolean pooled) throws SQLException {
    connection.setNetworkTimeout(Runnable::run, 0);
    PGConnection driver = connection.unwrap(PGConnection.class);
    // Its savepoints would come before a SET TRANSACTION, and pile up in a long one.
    driver.setAutosave(AutoSave.NEVER);
    if (pooled) {
      // A named statement would stay behind in a server connection that we may not get again.
      driver.setPrepareThreshold(0);
    }
  }

  /** A pooler answers the login itself, and makes up the process id that it gives. */
  private static boolean isPooled(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT pg_catalog.pg_backend_pid()")) {
      row.next();
      return row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
    }
  }

  private static Map<String, String> commonSettings(Connection connection) throws SQLException {
    Map<String, String> settings = new LinkedHashMap<>(SPELLING);
    settings.putAll(NO_LIMITS);
    if (connection.getMetaData().getDatabaseMajorVersion()
        >= FIRST_VERSION_WITH_TRANSACTION_TIMEOUT) {
      settings.put("transaction_timeout", "0");
    }
    return settings;
  }

  private static Map<String, String> settingsFor(Dialect.Purpose purpose) {
    if (purpose == Dialect.Purpose.DESCRIBE) {
      return ImmutableMap.<String, String>builder()
          // With no schema on the path, a user-defined type is spelt alike in every database.
          .put("search_path", "pg_catalog")
          // Planning the catalog queries takes several times as long as running them, and a plan
          // that scans a catalog would make each table cost as much as all.
          .put("plan_cache_mode", "force_generic_plan")
          .put("jit", "off")
          .put("enable_seqscan", "off")
          .put("enable_hashjoin", "off")
          .put("enable_mergejoin", "off")
          .build();
    }
    if (purpose != Dialect.Purpose.WRITE) {
      // A policy that would hide rows is then an error rather than a partial copy.
      return ImmutableMap.of("row_security", "off");
    }
    return ImmutableMap.of(
        "lc_monetary", "C",
        "client_min_messages", "warning");
  }

  /** Not by set_config: a query would take the transaction's snapshot. */
  private static String set(Map<String, String> settings, boolean local) {
    return settings.entrySet().stream()
        .map(
            setting ->
                String.format(
                    "SET %s%s = '%s'", local ? "LOCAL " : "", setting.getKey(), setting.getValue()))
        .collect(Collectors.joining("; "));
  }

  /** In no transaction where it can be, as statements such as VACUUM run in none. */
  @Override
  public void runScript(Connection connection, String schema, String script) throws SQLException {
    boolean pooled = isPooled(connection);
    configureDriver(connection, pooled);
    Map<String, String> settings = commonSettings(connection);
    settings.remove("lock_timeout");
    connection.setAutoCommit(!pooled);
    Sql.execute(connection, set(settings, pooled));
    Sql.strings(
        connection,
        "SELECT pg_catalog.set_config('search_path', ?, ?)",
        dialect.quote(schema) + ", public",
        pooled);
    Sql.execute(connection, script);
    connection.setAutoCommit(true);
  }
}
