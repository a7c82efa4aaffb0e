package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads MySQL and MariaDB tables as the server prints them, invisible columns included. */
record MysqlPlace(Schema schema) implements Place {
  private static final String COLUMNS =
      """
      SELECT column_name, CAST(data_type AS CHAR), numeric_precision FROM information_schema.columns
      WHERE table_schema = database() AND table_name = BINARY '%s' ORDER BY ordinal_position
      """;
  private static final String KEY =
      """
      SELECT column_name FROM information_schema.statistics
      WHERE table_schema = database() AND table_name = BINARY '%s' AND index_name = 'PRIMARY'
      ORDER BY seq_in_index
      """;

  @Override
  public String id(String table) {
    return schema.id(table);
  }

  @Override
  public List<String> tables() {
    return schema.tables();
  }

  @Override
  public Snapshot read(String table) {
    Database database = schema.catalog().database();
    List<Snapshot.Column> columns = new ArrayList<>();
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + database.quote(table));
    for (List<String> column : database.query(schema.name(), COLUMNS.formatted(table))) {
      Kind kind = kind(column.get(1));
      String name = database.quote(column.get(0));
      columns.add(new Snapshot.Column(column.get(0), kind, false));
      select.add(
          switch (kind) {
            // The server prints only six digits of a float.
            case FLOAT -> "CAST(" + name + " AS DOUBLE)";
            case BITS -> "LPAD(BIN(" + name + "), " + column.get(2) + ", '0')";
            default -> name;
          });
    }
    return new Snapshot(
        columns,
        schema.rows(KEY.formatted(table)),
        database.query(schema.name(), select.toString()));
  }

  private static Kind kind(String type) {
    return switch (type) {
      case "char" -> Kind.PADDED;
      case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "year" -> Kind.NUMBER;
      case "float" -> Kind.FLOAT;
      case "double" -> Kind.DOUBLE;
      case "bit" -> Kind.BITS;
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "point" ->
          Kind.BYTES;
      case "time" -> Kind.TIME;
      case "date", "datetime" -> Kind.LOCAL;
      case "timestamp" -> Kind.INSTANT;
      case "json" -> Kind.JSON;
      default -> Kind.TEXT;
    };
  }
}
