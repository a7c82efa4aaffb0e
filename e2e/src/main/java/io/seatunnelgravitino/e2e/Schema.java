package io.seatunnelgravitino.e2e;

import java.util.List;
import java.util.Objects;

/** A schema of a test database. All that is done here is plain JDBC, apart from the connector. */
public record Schema(DatabaseCatalog catalog, String name) {
  /** The id that a job uses; the table may be {@code *} or {@code ${table_name}}. */
  public String id(String table) {
    return catalog.name() + "." + name + "." + table;
  }

  /** Runs statements, separated by semicolons. */
  public Schema sql(String statements) {
    catalog.database().execute(name, statements);
    return this;
  }

  /** The rows of a query as the database prints them in UTC, such as {@code 1|Ada|NULL}. */
  public List<String> rows(String query) {
    return catalog.database().query(name, query).stream()
        .map(row -> row.stream().map(value -> Objects.toString(value, "NULL")).toList())
        .map(row -> String.join("|", row))
        .toList();
  }

  /** The one row of a query. */
  public String row(String query) {
    List<String> rows = rows(query);
    if (rows.size() != 1) {
      throw new AssertionError("Expected one row from " + query + " but got " + rows);
    }
    return rows.get(0);
  }

  /** The names of the tables, in order; none if the schema is missing. */
  public List<String> tables() {
    return catalog.database().tables(name);
  }
}
