package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** The SQL that cuts one source table into ranges and reads them. */
final class TableQuery {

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

  private String from(String... conditions) {
    String all = Sql.allOf(conditions);
    return " FROM " + dialect.quote(table.id()) + (all.isEmpty() ? "" : " WHERE " + all);
  }

  private String select(String range) {
    return IntStream.range(0, definition.columnList().size())
            .mapToObj(this::expression)
            .collect(Collectors.joining(", ", "SELECT ", ""))
        + from(where, range);
  }

  /**
   * A range that is ready and, unless that is all, the rest. The cuts are in the first column of
   * the primary key, which is never NULL, at values that the table has, so skewed keys split evenly
   * too.
   */
  List<KeyRange> cut(Connection connection, KeyRange range, boolean inSnapshot)
      throws SQLException {
    List<String> key = definition.primaryKey();
    int field = key.isEmpty() ? -1 : definition.columnNames().indexOf(key.get(0));
    if (field < 0
        || readsTextAsBytes(field)
        || !comparesExactly(table.storedType(field), definition.columnList().get(field))) {
      List<String> places =
          inSnapshot
              ? dialect.snapshots().physicalRanges(connection, table.id())
              : ImmutableList.of();
      return places.isEmpty()
          ? ImmutableList.of(range.whole())
          : Lists.transform(places, range::storedAt);
    }
    String column = dialect.quote(key.get(0));
    Optional<byte[]> last =
        firstValue(
            connection,
            "SELECT "
                + column
                + from(where, range.condition)
                + " ORDER BY "
                + column
                + " LIMIT 1 OFFSET "
                + range.nextRows);
    return last.map(
            value -> range.cutAt(column, dialect.reading().literal(value, table.storedType(field))))
        .orElse(ImmutableList.of(range.whole()));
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
