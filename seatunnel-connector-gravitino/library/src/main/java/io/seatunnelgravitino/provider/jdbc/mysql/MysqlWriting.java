package io.seatunnelgravitino.provider.jdbc.mysql;

import io.seatunnelgravitino.convert.value.Instants;
import io.seatunnelgravitino.convert.value.TimeText;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Writes with many rows to a statement. */
final class MysqlWriting implements Dialect.Writing {
  private static final int DUPLICATE_KEY = 1062;
  private static final int SUBQUERY_HAS_TWO_ROWS = 1242;
  private static final int DATA_TRUNCATED = 1265;

  private final Dialect dialect;

  MysqlWriting(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Function<Object, String> encoder(ColumnDefinition column) {
    if (!MysqlType.of(column).name.equals("char")) {
      return encoderOf(column.dataType());
    }
    return value -> {
      if (((String) value).endsWith(" ")) {
        throw Values.refusal(value, "ends in a space, which a MySQL CHAR drops");
      }
      return (String) value;
    };
  }

  /** Text that the server reads in full. */
  static Function<Object, String> encoderOf(Type type) {
    if (type instanceof Types.BooleanType) {
      return value -> (Boolean) value ? "1" : "0";
    }
    if (TypeKinds.isFloating(type)) {
      return value -> {
        double number = ((Number) value).doubleValue();
        if (!Double.isFinite(number)) {
          throw Values.refusal(value, "is no number that MySQL can store");
        }
        return Double.toString(number);
      };
    }
    if (type instanceof Types.DateType) {
      return value -> inRange((LocalDate) value).toString();
    }
    if (type instanceof Types.TimestampType) {
      return value -> {
        LocalDateTime reading = Instants.toUtc(value);
        inRange(reading.toLocalDate());
        return TimeText.format(reading, ' ');
      };
    }
    return ValueText.of(type);
  }

  private static LocalDate inRange(LocalDate date) {
    if (date.getYear() < 0 || date.getYear() > 9999) {
      throw Values.refusal(date, "is outside MySQL's years 0 to 9999");
    }
    return date;
  }

  @Override
  public void append(Connection connection, String table, EncodedRows rows) throws SQLException {
    inChunks(connection, insert(table, rows.names()), rows, "");
  }

  private String insert(String table, List<String> columns) {
    return "INSERT INTO " + table + " (" + dialect.quoteAll(columns) + ") VALUES ";
  }

  /**
   * ON DUPLICATE KEY fires for any unique key, and by the column's collation. So the first
   * assignment fails the statement unless the row that was hit has the very key of the incoming
   * one.
   */
  @Override
  public void upsert(Connection connection, TablePlan plan, EncodedRows rows) throws SQLException {
    List<String> sameKey = new ArrayList<>();
    List<String> assignments = new ArrayList<>();
    for (ColumnMapping mapping : plan.mappings()) {
      String column = dialect.quote(mapping.target().name());
      assignments.add(column + " = VALUES(" + column + ")");
      if (plan.key().contains(mapping.target().name())) {
        boolean byBytes = keysComparedByBytes(plan).contains(mapping.target().name());
        sameKey.add(
            String.format(
                byBytes ? "CAST(%s AS BINARY) = CAST(VALUES(%<s) AS BINARY)" : "%s = VALUES(%<s)",
                column));
      }
    }
    String first = dialect.quote(plan.key().get(0));
    assignments.add(
        0,
        first
            + " = IF("
            + String.join(" AND ", sameKey)
            + ", "
            + first
            + ", (SELECT NULL UNION ALL SELECT NULL))");

    try {
      inChunks(
          connection,
          insert(dialect.quote(plan.id()), rows.names()),
          rows,
          " ON DUPLICATE KEY UPDATE " + String.join(", ", assignments));
    } catch (SQLException e) {
      if (e.getErrorCode() != SUBQUERY_HAS_TWO_ROWS) {
        throw e;
      }
      throw wouldReplaceAnother(plan);
    }
  }

  /** The key's text columns whose collation is not the source's own. */
  static List<String> keysComparedByBytes(TablePlan plan) {
    return plan.mappings().stream()
        .filter(
            mapping ->
                TypeKinds.isText(mapping.target().dataType())
                    && !mapping.incoming().hasNativeTypeOf(mapping.target()))
        .map(mapping -> mapping.target().name())
        .filter(plan.key()::contains)
        .collect(Collectors.toList());
  }

  static ConnectorException wouldReplaceAnother(TablePlan plan) {
    return ConnectorException.about(
        plan.id(),
        ErrorCode.BAD_VALUE,
        "a row would replace one that has another value for "
            + plan.key()
            + ". Either they share a unique key, or the key's collation ignores case or accents. Drop that unique key, or"
            + " give the key column a binary collation, as a table that this sink creates has.");
  }

  @Override
  public void delete(Connection connection, TablePlan plan, EncodedRows keys) throws SQLException {
    inChunks(
        connection,
        "DELETE FROM "
            + dialect.quote(plan.id())
            + " WHERE ("
            + dialect.quoteAll(plan.key())
            + ") IN (",
        keys,
        ")");
  }

  private static void inChunks(Connection connection, String head, EncodedRows rows, String tail)
      throws SQLException {
    JsonNumbers.check(connection, rows);
    try {
      ValueLists.execute(connection, head, rows, tail);
    } catch (SQLException e) {
      throw e.getErrorCode() == DATA_TRUNCATED ? withAdviceOnEnums(e, rows) : e;
    }
  }

  /**
   * An ENUM that was filled outside strict mode can hold the empty error value, which is no label.
   */
  private static SQLException withAdviceOnEnums(SQLException e, EncodedRows rows) {
    String message = String.valueOf(e.getMessage());
    return rows.columns().stream()
        .filter(
            column ->
                MysqlType.of(column).isEnumOrSet() && message.contains("'" + column.name() + "'"))
        .findFirst()
        .map(
            column ->
                new SQLException(
                    "column "
                        + column.name()
                        + ": a value is none of the labels of "
                        + MysqlType.of(column).bare()
                        + ". To carry it, make the table again with column_types { \""
                        + column.name()
                        + "\" = string } on the sink.",
                    e.getSQLState(),
                    e))
        .orElse(e);
  }

  @Override
  public String constant(PackedRows.Cursor row, int field, Type type) {
    return row.isNull(field) ? "NULL" : dialect.reading().literal(row.bytes(field), type);
  }

  /** MySQL parses and inserts on one core for each connection, far slower than rows are read. */
  @Override
  public boolean takesTwoWriters(Connection connection, TableId id) throws SQLException {
    return Sql.strings(
            connection,
            "SELECT 1 FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ?"
                + " UNION SELECT 1 FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ? AND TABLE_NAME = ?",
            id.schema(),
            id.name(),
            id.schema(),
            id.name())
        .isEmpty();
  }

  @Override
  public boolean isDuplicateKey(SQLException e) {
    return e.getErrorCode() == DUPLICATE_KEY;
  }

  @Override
  public String truncate(Connection connection, TableId id) {
    return "TRUNCATE TABLE " + dialect.quote(id);
  }

  /** MySQL moves its counter past every value that is inserted. */
  @Override
  public void continueAfter(Connection connection, TableId id, String column, long value) {}
}
