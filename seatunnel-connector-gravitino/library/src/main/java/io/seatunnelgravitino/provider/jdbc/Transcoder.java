package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import java.util.List;

/** Takes rows from what one database printed to what another reads, with no engine row between. */
final class Transcoder {
  private final RowDecoder decoder;
  private final RowProjection projection;
  private final int[] fields;
  private final PassThrough[] plain;

  /** Where a value that no row could hold, such as NaN or a zero date, means the same in both. */
  private final boolean[] sameNativeType;

  Transcoder(
      Dialect dialect,
      RowDecoder decoder,
      TablePlan plan,
      List<ColumnDefinition> written,
      RowProjection projection) {
    this.decoder = decoder;
    this.projection = projection;
    fields = plan.mappings().stream().mapToInt(ColumnMapping::field).toArray();
    plain = new PassThrough[fields.length];
    sameNativeType = new boolean[fields.length];
    for (int column = 0; column < fields.length; column++) {
      ColumnDefinition from = decoder.columns().get(fields[column]);
      ColumnDefinition to = written.get(column);
      boolean asStored = decoder.keepsType(fields[column]);
      plain[column] =
          asStored && !dialect.hasSpecialLiterals(to) ? PassThrough.of(from, to) : PassThrough.NONE;
      sameNativeType[column] =
          asStored && from.hasNativeTypeOf(to) && !TypeKinds.isText(from.dataType());
    }
  }

  boolean reads(RowDecoder other) {
    return decoder == other;
  }

  void transcode(PackedRows rows, PackedRows into) {
    for (PackedRows.Cursor row = rows.cursor(); row.next(); ) {
      into.startRow();
      for (int column = 0; column < fields.length; column++) {
        int field = fields[column];
        int length =
            row.isNull(field)
                ? PassThrough.NOT_PLAIN
                : plain[column].length(row.array(), row.start(field), row.length(field));
        if (length == PassThrough.NOT_PLAIN) {
          convert(row, column, into);
        } else {
          into.addField(row.array(), row.start(field), length);
        }
      }
    }
  }

  private void convert(PackedRows.Cursor row, int column, PackedRows into) {
    int field = fields[column];
    Object value;
    try {
      value = row.isNull(field) ? null : decoder.value(row, field);
    } catch (Refusal refusal) {
      if (!sameNativeType[column]) {
        throw decoder.refused(field, refusal);
      }
      row.copyField(field, into);
      return;
    }
    into.addField((byte[]) projection.apply(column, value));
  }
}
