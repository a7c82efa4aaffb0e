package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What names stand for, by {@code information_schema}. */
final class MysqlLookup implements Dialect.Lookup {
  private static final String DEFAULT_DATABASE = "COALESCE(DATABASE(), '(none)')";

  /** MySQL refuses a name that is too long. */
  @Override
  public void checkName(String name) {}

  @Override
  public List<String> searchPath(Connection connection) throws SQLException {
    return Sql.strings(connection, "SELECT " + DEFAULT_DATABASE);
  }

  @Override
  public List<TableId> tables(Connection connection, String catalog) throws SQLException {
    return Sql.query(
        connection,
        "SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES",
        row -> new TableId(catalog, row.getString(1), row.getString(2)));
  }

  @Override
  public boolean showsValuesOfOtherTables(TableId table) {
    return table.schema().matches("mysql|performance_schema|sys")
        || (table.schema().equals("information_schema")
            && table.name().matches("(?i)column_statistics|processlist|innodb_.*"));
  }

  @Override
  public List<Map.Entry<String, TableId>> functions(Connection connection, String catalog)
      throws SQLException {
    // A built-in function is in sight wherever the default database is.
    return Sql.query(
        connection,
        "SELECT ROUTINE_SCHEMA, ROUTINE_NAME FROM information_schema.ROUTINES UNION SELECT "
            + DEFAULT_DATABASE
            + ", 'load_file'",
        row ->
            Maps.immutableEntry(
                row.getString(2), new TableId(catalog, row.getString(1), row.getString(2))));
  }

  /** A routine looks names up in its own schema. Its SQL is NULL to a user who may only run it. */
  @Override
  public Optional<String> definition(Connection connection, TableId function) throws SQLException {
    List<String> found =
        Sql.strings(
            connection,
            "SELECT CONCAT('`', ROUTINE_SCHEMA, '` ', ROUTINE_DEFINITION) FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = ? AND ROUTINE_NAME = ?",
            function.schema(),
            function.name());
    return found.isEmpty() || found.contains(null)
        ? Optional.empty()
        : Optional.of(String.join("\n", found));
  }
}
