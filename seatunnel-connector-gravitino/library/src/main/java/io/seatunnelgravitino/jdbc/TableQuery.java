package io.seatunnelgravitino.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.backend.SourceTable;
import io.seatunnelgravitino.config.GravitinoOptions;
import io.seatunnelgravitino.config.Settings;
import io.seatunnelgravitino.engine.RowFactory;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.value.Conversions;
import io.seatunnelgravitino.value.SourceText;
import io.seatunnelgravitino.value.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** The SQL that reads one source table, and the decoding of what comes back. */
final class TableQuery {
  /** Splits start small, so that small tables spread too, and grow to keep their number down. */
  private static final int FIRST_SPLIT_ROWS = 10_000;

  private static final int MAX_SPLIT_ROWS = 320_000;

  private final Dialect dialect;
  private final SourceTable table;
  private final TableDefinition definition;
  private final String where;
  private final List<Function<byte[], Object>> decoders = new ArrayList<>();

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
    for (ColumnDefinition column : definition.columnList()) {
      decoders.add(decoder(table.storedType(decoders.size()), column.dataType()));
    }
  }

  private Function<byte[], Object> decoder(Type stored, Type produced) {
    if (stored.equals(produced)) {
      return dialect.reading().decoder(stored);
    }
    // As text, a value is what the database prints: the one form that holds NaN or a zero date.
    Type read =
        TypeKinds.isText(produced) && SourceText.isPrinted(stored)
            ? Types.StringType.get()
            : stored;
    return dialect.reading().decoder(read).andThen(Conversions.of(read, produced));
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

  String select(String range) {
    return IntStream.range(0, decoders.size())
            .mapToObj(this::expression)
            .collect(Collectors.joining(", ", "SELECT ", ""))
        + from(where, range);
  }

  /**
   * Conditions that together cover every row once. They cut the first column of the primary key,
   * which is never NULL, at values that the table has, so skewed keys split evenly too.
   */
  List<String> ranges(Connection connection) throws SQLException {
    List<String> key = definition.primaryKey();
    int field = key.isEmpty() ? -1 : definition.columnNames().indexOf(key.get(0));
    if (field < 0
        || !comparesExactly(table.storedType(field), definition.columnList().get(field))) {
      return ImmutableList.of("");
    }
    String column = dialect.quote(key.get(0));
    List<String> ranges = new ArrayList<>();
    String lower = "";
    for (int rows = FIRST_SPLIT_ROWS; ; rows = Math.min(2 * rows, MAX_SPLIT_ROWS)) {
      List<String> found = new ArrayList<>();
      dialect
          .reading()
          .query(
              connection,
              "SELECT "
                  + column
                  + from(where, lower)
                  + " ORDER BY "
                  + column
                  + " LIMIT 1 OFFSET "
                  + rows,
              1,
              row ->
                  found.add(
                      dialect.reading().literal(requireNonNull(row[0]), table.storedType(field))));
      if (found.isEmpty()) {
        ranges.add(lower);
        return ranges;
      }
      ranges.add((lower.isEmpty() ? "" : lower + " AND ") + column + " <= " + found.get(0));
      lower = column + " > " + found.get(0);
    }
  }

  private static boolean comparesExactly(Type type, ColumnDefinition column) {
    return !Strings.nullToEmpty(column.nativeType()).matches("(?i)(bit|year|money).*")
        && (TypeKinds.isExactNumber(type)
            || TypeKinds.isCharacters(type)
            || TypeKinds.isBytes(type)
            || type instanceof Types.UUIDType
            || type instanceof Type.DateTimeType);
  }

  /** Reads a range, and returns the number of rows. */
  long read(Connection connection, String range, Consumer<SeaTunnelRow> out) throws SQLException {
    RowFactory rows = new RowFactory(definition);
    long[] count = {0};
    dialect
        .reading()
        .query(
            connection,
            select(range),
            decoders.size(),
            fields -> {
              out.accept(rows.row(decode(fields)));
              count[0]++;
            });
    return count[0];
  }

  private @Nullable Object[] decode(byte[] @Nullable [] fields) {
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < values.length; i++) {
      byte[] field = fields[i];
      try {
        values[i] = field == null ? null : decoders.get(i).apply(field);
      } catch (Refusal refusal) {
        throw Values.badValue(table.id(), definition.columnList().get(i).name(), refusal);
      }
    }
    return values;
  }
}
