package io.seatunnelgravitino.jdbc;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** Encoded rows that wait to go into one table, in their order. */
final class RowBatch {
  private static final int BYTES_PER_VALUE = 48;

  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final BitSet deletes = new BitSet();
  private boolean onlyInserts = true;

  static boolean deletes(RowKind kind) {
    return kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE;
  }

  /** Returns about how much memory the row takes. */
  long add(RowKind kind, @Nullable Object[] row) {
    onlyInserts &= kind == RowKind.INSERT;
    deletes.set(rows.size(), deletes(kind));
    rows.add(row);
    long size = 0;
    for (Object value : row) {
      size +=
          BYTES_PER_VALUE
              + (value instanceof String
                  ? ((String) value).length()
                  : value instanceof byte[] ? ((byte[]) value).length : 0);
    }
    return size;
  }

  List<@Nullable Object[]> rows() {
    return rows;
  }

  boolean isDelete(int row) {
    return deletes.get(row);
  }

  boolean hasOnlyInserts() {
    return onlyInserts;
  }
}
