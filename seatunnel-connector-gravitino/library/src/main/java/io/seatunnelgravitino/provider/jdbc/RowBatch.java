package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import java.util.BitSet;
import java.util.List;
import org.apache.seatunnel.api.table.type.RowKind;

/** Encoded rows that wait to go into one table, in their order. */
final class RowBatch {
  private final EncodedRows encoded;
  private final BitSet deletes = new BitSet();
  private final BitSet updates = new BitSet();
  private boolean onlyInserts = true;

  RowBatch(EncodedRows encoded) {
    this.encoded = encoded;
  }

  /** Notes the kind of the row that is added next. Rows without one are inserts. */
  void announce(RowKind kind) {
    onlyInserts &= kind == RowKind.INSERT;
    if (RowProjection.isRemoval(kind)) {
      deletes.set(rows().count());
    }
    if (kind == RowKind.UPDATE_BEFORE || kind == RowKind.UPDATE_AFTER) {
      updates.set(rows().count());
    }
  }

  RowKind kind(int position) {
    if (updates.get(position)) {
      return deletes.get(position) ? RowKind.UPDATE_BEFORE : RowKind.UPDATE_AFTER;
    }
    return deletes.get(position) ? RowKind.DELETE : RowKind.INSERT;
  }

  EncodedRows encoded() {
    return encoded;
  }

  PackedRows rows() {
    return encoded.rows();
  }

  /** The positions of the deletes. */
  BitSet deletes() {
    return deletes;
  }

  boolean hasOnlyInserts() {
    return onlyInserts;
  }

  /** For a batch of inserts. */
  List<RowBatch> halves() {
    BitSet first = new BitSet();
    first.set(0, rows().count() / 2);
    BitSet second = new BitSet();
    second.set(rows().count() / 2, rows().count());
    return ImmutableList.of(
        new RowBatch(encoded.select(first)), new RowBatch(encoded.select(second)));
  }
}
