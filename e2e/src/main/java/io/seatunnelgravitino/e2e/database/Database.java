package io.seatunnelgravitino.e2e.database;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.e2e.support.Unchecked;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running PostgreSQL or MySQL, reached over plain JDBC. */
public interface Database extends AutoCloseable {
  /** The Gravitino provider for this kind of database. */
  String provider();

  /** What a Gravitino catalog needs to reach it: jdbc-url, jdbc-user, jdbc-password and so on. */
  Map<String, String> catalogProperties();

  /** A session in UTC that takes several statements at once and looks for tables in the schema. */
  Connection connect(String schema) throws SQLException;

  /** A schema name that nobody uses. Whatever is created under it is removed at the end. */
  String newSchemaName();

  void createSchema(String name);

  String quote(String identifier);

  /** The names of the tables, partitioned parents included and their partitions left out. */
  List<String> tables(String schema);

  @Override
  void close();

  default void execute(String schema, String sql) {
    Unchecked.run(
        () -> {
          try (Connection connection = connect(schema);
              Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
          }
        });
  }

  /** The rows of a query, each value as the database prints it, or null. */
  default List<List<@Nullable String>> query(String schema, String sql) {
    return Unchecked.get(
        () -> {
          try (Connection connection = connect(schema);
              Statement statement = connection.createStatement();
              ResultSet result = statement.executeQuery(sql)) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
              List<@Nullable String> row = new ArrayList<>();
              for (int column = 1; column <= width; column++) {
                row.add(text(result, column));
              }
              rows.add(row);
            }
            return rows;
          }
        });
  }

  /** One value as the server sent it, untouched by the driver's date and number parsing. */
  @Nullable String text(ResultSet result, int column) throws SQLException;

  /** The first column of a query that yields no nulls. */
  default List<String> column(String schema, String sql) {
    return query(schema, sql).stream().map(row -> requireNonNull(row.get(0))).toList();
  }
}
