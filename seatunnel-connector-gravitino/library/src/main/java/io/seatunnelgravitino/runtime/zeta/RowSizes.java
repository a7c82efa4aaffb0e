package io.seatunnelgravitino.runtime.zeta;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows that the engine can measure. Its byte counter throws on arrays of anything but
 * strings, booleans and plain numbers, unless the row already knows its size.
 */
public final class RowSizes {
  private final int[] nestedFields;
  private final SeaTunnelRowType type;

  public RowSizes(TableDefinition table, SeaTunnelRowType type) {
    this.type = type;
    List<ColumnDefinition> columns = table.columnList();
    nestedFields =
        IntStream.range(0, columns.size())
            .filter(field -> TypeKinds.isNested(columns.get(field).dataType()))
            .toArray();
  }

  /** Has the row work out and remember its size, with each nested value counted as a number. */
  public int of(SeaTunnelRow row) {
    if (nestedFields.length > 0) {
      @Nullable Object[] fields = row.getFields();
      @Nullable Object[] values = fields.clone();
      for (int field : nestedFields) {
        fields[field] = 0L;
      }
      row.getBytesSize();
      System.arraycopy(values, 0, fields, 0, values.length);
    }
    return row.getBytesSize(type);
  }
}
