package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.SourceText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Turns what a source table's database printed into row values, or refuses it by column. */
final class RowDecoder {
  private final TableId id;
  private final List<ColumnDefinition> columns;

  private final Type[] storedTypes;
  private final Dialect.FieldDecoder[] decoders;

  RowDecoder(Dialect dialect, SourceTable table) {
    id = table.id();
    columns = table.definition().columnList();

    storedTypes = new Type[columns.size()];
    decoders = new Dialect.FieldDecoder[columns.size()];
    Arrays.setAll(storedTypes, table::storedType);
    Arrays.setAll(
        decoders, field -> decoder(dialect, storedTypes[field], columns.get(field).dataType()));
  }

  private static Dialect.FieldDecoder decoder(Dialect dialect, Type stored, Type produced) {
    if (stored.equals(produced)) {
      return dialect.reading().decoder(stored);
    }
    if (readsTextAsBytes(stored, produced)) {
      return dialect.reading().decoder(produced);
    }
    // As text, a value is what the database prints: the one form that holds NaN or a zero date.
    Type read =
        TypeKinds.isText(produced) && SourceText.isPrinted(stored)
            ? Types.StringType.get()
            : stored;
    Dialect.FieldDecoder decoder = dialect.reading().decoder(read);
    UnaryOperator<Object> conversion = Conversions.of(read, produced);
    return (row, field) -> conversion.apply(decoder.decode(row, field));
  }

  static boolean readsTextAsBytes(Type stored, Type produced) {
    return TypeKinds.isText(stored) && produced instanceof Types.BinaryType;
  }

  /** The columns that the source produces. */
  List<ColumnDefinition> columns() {
    return columns;
  }

  /** Whether {@code column_types} left the field as it is in the table. */
  boolean keepsType(int field) {
    return storedTypes[field].equals(columns.get(field).dataType());
  }

  /** Throws {@link Refusal}. The field is not NULL. */
  Object value(PackedRows.Cursor row, int field) {
    return decoders[field].decode(row, field);
  }

  ConnectorException refused(int field, Refusal refusal) {
    return Values.badValue(id, columns.get(field).name(), refusal);
  }

  void forEachRow(PackedRows rows, Consumer<SeaTunnelRow> action) {
    for (PackedRows.Cursor row = rows.cursor(); row.next(); ) {
      action.accept(row(row));
    }
  }

  private SeaTunnelRow row(PackedRows.Cursor row) {
    @Nullable Object[] values = new Object[decoders.length];
    for (int field = 0; field < values.length; field++) {
      try {
        values[field] = row.isNull(field) ? null : value(row, field);
      } catch (Refusal refusal) {
        throw refused(field, refusal);
      }
    }
    return new SeaTunnelRow(values);
  }
}
