package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.Refusal;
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
  private final Dialect dialect;
  private final SourceTable table;
  private final TableDefinition definition;
  private final String where;

  TableQuery(Dialect dialect, SourceTable table) {
    this.dialect = dialect;
    this.table = table;
    this.definition = table.definition();
    try {
      where =
          table
              .settings()
              .text(GravitinoOptions.WHERE)
              .map(condition -> WhereClause.check(condition, dialect.backslashEscapes()))
              .orElse("");
    } catch (Refusal refusal) {
      throw Settings.wrong(table.id() + ": where: " + refusal.reason());
    }
  }

  private String expression(int field) {
    ColumnDefinition column = definition.columnList().get(field);
    return dialect
        .reading()
        .select(dialect.quote(column.name()), table.storedType(field), column.nativeType());
  }

  private String from(String... conditions) {
    String all =
        Arrays.stream(conditions)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" AND "));
    return " FROM " + dialect.quote(table.id()) + (all.isEmpty() ? "" : " WHERE " + all);
  }

  private String select(String range) {
    return IntStream.range(0, definition.columnList().size())
            .mapToObj(this::expression)
            .collect(Collectors.joining(", ", "SELECT ", ""))
        + from(where, range);
  }

  /**
   * Cuts the next range off a split that is not yet cut: returns it, and the rest if there is one.
   * The cut is in the first column of the primary key, which is never NULL, at a value that the
   * table has, so skewed keys split evenly too.
   */
  List<JdbcSplit> cut(Connection connection, JdbcSplit split) throws SQLException {
    List<String> key = definition.primaryKey();
    int field = key.isEmpty() ? -1 : definition.columnNames().indexOf(key.get(0));
    if (field < 0
        || !comparesExactly(table.storedType(field), definition.columnList().get(field))) {
      return ImmutableList.of(split.whole());
    }
    String column = dialect.quote(key.get(0));
    List<byte[]> found = new ArrayList<>();
    dialect
        .reading()
        .query(
            connection,
            "SELECT "
                + column
                + from(where, split.range)
                + " ORDER BY "
                + column
                + " LIMIT 1 OFFSET "
                + split.cutAfterRows,
            1,
            rows -> {
              for (PackedRows.Cursor row = rows.cursor(); row.next(); ) {
                found.add(row.bytes(0));
              }
            });
    return found.isEmpty()
        ? ImmutableList.of(split.whole())
        : split.cutAt(column, dialect.reading().literal(found.get(0), table.storedType(field)));
  }

  private static boolean comparesExactly(Type type, ColumnDefinition column) {
    return !Strings.nullToEmpty(column.nativeType()).matches("(?i)(bit|year|money).*")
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
    connection.setAutoCommit(false);
    // Takes the lock that keeps the types as they are until the rows are read.
    readNoRow(connection);
    boolean same = copy.types(connection, table.id(), definition.columnNames()).equals(types);
    if (same) {
      copy.query(connection, select(range), types.size(), blocks);
    }
    connection.setAutoCommit(true);
    return same;
  }
}
