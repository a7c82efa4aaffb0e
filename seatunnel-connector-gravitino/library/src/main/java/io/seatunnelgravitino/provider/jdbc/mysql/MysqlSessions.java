package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** MySQL has no setting that ends with a transaction, so a connection gets them once. */
final class MysqlSessions implements Dialect.Sessions {
  /** They win over what the catalog's URL says. */
  private static final Map<String, String> DRIVER_PROPERTIES =
      ImmutableMap.<String, String>builder()
          .put("characterEncoding", "UTF-8")
          .put("connectTimeout", "10000")
          // Values must cross as text, and stream, and all of them must come.
          .put("useServerPrepStmts", "false")
          .put("useCursorFetch", "false")
          .put("netTimeoutForStreamingResults", "86400")
          .put("socketTimeout", "0")
          .put("maxRows", "-1")
          // A connection that the driver replaced unasked would lack its settings and its
          // transaction.
          .put("autoReconnect", "false")
          .build();

  /**
   * Strict, so that no value is cut. But dates that are in no calendar, and 0 in an auto-increment
   * column, are values that another MySQL can send.
   */
  private static final String SPELLING =
      "NAMES utf8mb4, time_zone = '+00:00', sql_auto_is_null = 0,"
          + " sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'";

  /** The limits that would end a long copy, or return only some of its rows. */
  private static final String NO_LIMITS =
      "sql_select_limit = 18446744073709551615, sql_big_selects = 1, sql_safe_updates = 0,"
          + " max_sort_length = 8192, wait_timeout = 31536000, net_read_timeout = 86400, net_write_timeout = 86400";

  private static final String NO_MYSQL_LIMITS = "max_execution_time = 0";
  private static final String NO_MARIADB_LIMITS =
      "max_statement_time = 0, idle_transaction_timeout = 0,"
          + " idle_readonly_transaction_timeout = 0, idle_write_transaction_timeout = 0";

  private static final String LOCK_WAITS =
      "lock_wait_timeout = 31536000, innodb_lock_wait_timeout = CAST(GREATEST(@@innodb_lock_wait_timeout, 60) AS UNSIGNED)";

  private static final String TRANSACTIONS = "unique_checks = 1, completion_type = 'NO_CHAIN'";

  private final Dialect dialect;

  MysqlSessions(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    properties.putAll(DRIVER_PROPERTIES);
    Connection connection = open(url, properties);
    // The driver settles how it escapes while it connects, so NO_BACKSLASH_ESCAPES must be off by
    // then.
    try {
      if (!Sql.strings(connection, "SELECT @@sql_mode LIMIT 1")
          .get(0)
          .contains("NO_BACKSLASH_ESCAPES")) {
        return connection;
      }
    } catch (SQLException e) {
      Sql.abort(connection);
      throw e;
    }
    connection.close();
    properties.setProperty("sessionVariables", "sql_mode=''");
    return open(url, properties);
  }

  private static Connection open(String url, Properties properties) throws SQLException {
    return Sql.connect(
        "com.mysql.cj.jdbc.Driver",
        "mysql-connector-j-<version>.jar",
        url.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:"),
        properties);
  }

  @Override
  public Optional<String> prepare(Connection connection, Dialect.Purpose purpose)
      throws SQLException {
    applySettings(connection, ", " + LOCK_WAITS);
    boolean writes = purpose == Dialect.Purpose.WRITE;
    // Gap locks would make parallel writers wait for each other, but a statement binlog needs them.
    boolean repeatable =
        !writes || Sql.strings(connection, "SELECT @@binlog_format").contains("STATEMENT");
    Sql.execute(
        connection,
        "SET SESSION TRANSACTION ISOLATION LEVEL "
            + (repeatable ? "REPEATABLE READ" : "READ COMMITTED")
            + (writes ? "" : ", READ ONLY"));
    return Optional.empty();
  }

  private static void applySettings(Connection connection, String more) throws SQLException {
    boolean mariaDb = connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    Sql.execute(
        connection,
        "SET "
            + String.join(
                ", ",
                SPELLING,
                NO_LIMITS,
                mariaDb ? NO_MARIADB_LIMITS : NO_MYSQL_LIMITS,
                TRANSACTIONS)
            + more);
  }

  @Override
  public void runScript(Connection connection, String schema, String script) throws SQLException {
    applySettings(connection, "");
    connection.setAutoCommit(true);
    Sql.execute(connection, "USE " + dialect.quote(schema));
    Sql.execute(connection, script);
  }
}
