package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** The SQL that cuts one source table into ranges and reads them. */
final class TableQuery {
  /** Ranges start small, so that small tables spread too, and grow to keep their number down. */
  private static final int FIRST_RANGE_ROWS = 10_000;

  private static final int MAX_RANGE_ROWS = 320_000;

  private final Dialect dialect;
  private final SourceTable table;
  private final TableDefinition definition;
  private final String where;

  TableQuery(Dialect dialect, SourceTable table) {
    this.dialect = dialect;
    this.table = table;
    this.definition = table.definition();
    this.where =
        table
            .where()
            .map(condition -> WhereClause.check(condition, dialect.backslashEscapes()))
            .orElse("");
  }

  private String expression(int field) {
    ColumnDefinition column = definition.columnList().get(field);
    if (readsTextAsBytes(field)) {
      return dialect.reading().selectBytes(dialect.quote(column.name()));
    }
    return dialect
        .reading()
        .select(dialect.quote(column.name()), table.storedType(field), column.nativeType());
  }

  private boolean readsTextAsBytes(int field) {
    return RowDecoder.readsTextAsBytes(
        table.storedType(field), definition.columnList().get(field).dataType());
  }

  private static String allOf(String... conditions) {
    return Arrays.stream(conditions)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" AND "));
  }

  private String from(String... conditions) {
    String all = allOf(conditions);
    return " FROM " + dialect.quote(table.id()) + (all.isEmpty() ? "" : " WHERE " + all);
  }

  private String select(String range) {
    return IntStream.range(0, definition.columnList().size())
            .mapToObj(this::expression)
            .collect(Collectors.joining(", ", "SELECT ", ""))
        + from(where, range);
  }

  /**
   * The conditions that cut the rows that meet {@code wanted} into ranges; an empty one stands for
   * all rows. The cuts are in the first column of the primary key, which is never NULL, at values
   * that the table has, so skewed keys split evenly too.
   */
  List<String> ranges(Connection connection, String wanted) throws SQLException {
    List<String> key = definition.primaryKey();
    int field = key.isEmpty() ? -1 : definition.columnNames().indexOf(key.get(0));
    if (field < 0
        || readsTextAsBytes(field)
        || !comparesExactly(table.storedType(field), definition.columnList().get(field))) {
      return ImmutableList.of(wanted);
    }
    String column = dialect.quote(key.get(0));
    List<String> ranges = new ArrayList<>();
    String rest = wanted;
    for (int rows = FIRST_RANGE_ROWS; ; rows = Math.min(2 * rows, MAX_RANGE_ROWS)) {
      Optional<byte[]> cut =
          firstValue(
              connection,
              "SELECT "
                  + column
                  + from(where, rest)
                  + " ORDER BY "
                  + column
                  + " LIMIT 1 OFFSET "
                  + rows);
      if (!cut.isPresent()) {
        ranges.add(rest);
        return ranges;
      }
      String value = dialect.reading().literal(cut.get(), table.storedType(field));
      ranges.add(allOf(rest, column + " <= " + value));
      rest = allOf(wanted, column + " > " + value);
    }
  }

  private Optional<byte[]> firstValue(Connection connection, String sql) throws SQLException {
    List<byte[]> found = new ArrayList<>();
    dialect
        .reading()
        .query(
            connection,
            sql,
            1,
            rows -> {
              for (PackedRows.Cursor row = rows.cursor(); row.next(); ) {
                found.add(row.bytes(0));
              }
            });
    return found.stream().findFirst();
  }

  private boolean comparesExactly(Type type, ColumnDefinition column) {
    return !dialect.hasSpecialLiterals(column)
        && (TypeKinds.isExactNumber(type)
            || TypeKinds.isCharacters(type)
            || TypeKinds.isBytes(type)
            || type instanceof Types.UUIDType
            || type instanceof Type.DateTimeType);
  }

  void readNoRow(Connection connection) throws SQLException {
    Sql.execute(connection, select("") + " LIMIT 0");
  }

  void read(Connection connection, String range, Consumer<PackedRows> blocks) throws SQLException {
    dialect.reading().query(connection, select(range), definition.columnList().size(), blocks);
  }

  /** Whether the range has enough to read for a binary copy to pay. */
  boolean isWorthBinary(Connection connection, String range) throws SQLException {
    Optional<Dialect.BinaryCopy> copy = dialect.binaryCopy();
    return copy.isPresent() && (!range.isEmpty() || copy.get().isLarge(connection, table.id()));
  }

  /** Returns false, having read nothing, unless the columns have these very native types. */
  boolean readBinary(
      Connection connection, String range, List<String> types, Consumer<PackedRows> blocks)
      throws SQLException {
    Dialect.BinaryCopy copy = dialect.binaryCopy().get();

    // Takes the lock that keeps the types as they are until the rows are read.
    readNoRow(connection);
    boolean same = copy.types(connection, table.id(), definition.columnNames()).equals(types);
    if (same) {
      copy.query(connection, select(range), types.size(), blocks);
    }

    return same;
  }
}
