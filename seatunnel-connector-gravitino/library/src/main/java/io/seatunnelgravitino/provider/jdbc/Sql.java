package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Shorthands on JDBC, and its failures as ours. */
public final class Sql {
  private static final String NOT_IN_ENCODING = "22021";

  private Sql() {}

  /** Reads the current row of a result. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static <T> List<T> query(
      Connection connection, String sql, RowReader<T> reader, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      try (ResultSet result = statement.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
          rows.add(reader.read(result));
        }
        return rows;
      }
    }
  }

  public static List<String> strings(Connection connection, String sql, Object... parameters)
      throws SQLException {
    return query(connection, sql, row -> row.getString(1), parameters);
  }

  /** The first column to the second. */
  public static Map<String, String> pairs(Connection connection, String sql, Object... parameters)
      throws SQLException {
    Map<String, String> pairs = new LinkedHashMap<>();
    query(
        connection,
        sql,
        row -> Strings.nullToEmpty(pairs.put(row.getString(1), row.getString(2))),
        parameters);
    return pairs;
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  /** Returns how many rows the statement has changed. */
  public static long update(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return statement.executeLargeUpdate(sql);
    }
  }

  /** Whether there is a row in what follows a FROM. */
  public static boolean finds(Connection connection, String from) throws SQLException {
    return !strings(connection, "SELECT 1 FROM " + from + " LIMIT 1").isEmpty();
  }

  /** The conditions that are not empty, as one. */
  static String allOf(String... conditions) {
    return Arrays.stream(conditions)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" AND "));
  }

  /** A name for a temporary table, the same for the same parts. */
  public static String temporaryName(Object... parts) {
    return "seatunnel_" + Hashing.murmur3_128().hashString(Arrays.toString(parts), UTF_8);
  }

  public static Connection connect(String driverClass, String jar, String url, Properties login)
      throws SQLException {
    Driver driver;
    try {
      driver = (Driver) Class.forName(driverClass).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          "the JDBC driver "
              + driverClass
              + " is missing. Put "
              + jar
              + " into $SEATUNNEL_HOME/lib on every node and restart SeaTunnel, or on your program's class path.");
    }
    Connection connection = driver.connect(url, login);
    if (connection == null) {
      throw new SQLException("the catalog's jdbc-url is not one that " + driverClass + " takes");
    }
    return connection;
  }

  public static ConnectorException failure(Object subject, SQLException e) {
    String state = Strings.nullToEmpty(e.getSQLState());
    boolean aboutAValue = state.startsWith("22") || state.startsWith("23") || state.equals("01000");
    return ConnectorException.about(
        subject,
        aboutAValue ? ErrorCode.BAD_VALUE : ErrorCode.DATABASE_ERROR,
        String.valueOf(e.getMessage()),
        e);
  }

  static ConnectorException readFailure(Object subject, SQLException e) {
    return failure(
        subject,
        NOT_IN_ENCODING.equals(e.getSQLState())
            ? new SQLException(
                e.getMessage()
                    + ". A text column holds bytes that are not UTF-8. To carry them, set column_types { name = binary } for it on the Gravitino source."
                    + " A target that was made with the old type must be made again.",
                e.getSQLState(),
                e)
            : e);
  }

  /** Ends a connection in any state. The database rolls back what is not committed. */
  public static void abort(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LoggerFactory.getLogger(Sql.class).debug("A connection did not close cleanly", e);
    }
  }

  static void close(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      abort(connection);
    }
  }
}
