package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Preconditions;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import java.util.function.Consumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Rows as a source database sent them: printed, or in its binary form. */
final class SourceRows implements RowBlock {
  final RowDecoder decoder;
  final PackedRows packed;

  /** Only a writer that asked for binary rows gets them. */
  final boolean binary;

  SourceRows(RowDecoder decoder, PackedRows packed, boolean binary) {
    this.decoder = decoder;
    this.packed = packed;
    this.binary = binary;
  }

  @Override
  public int rows() {
    return packed.count();
  }

  @Override
  public long bytes() {
    return packed.bytes();
  }

  @Override
  public void forEach(Consumer<SeaTunnelRow> action) {
    Preconditions.checkState(!binary, "Binary rows are not decoded");
    for (PackedRows.Cursor row = packed.cursor(); row.next(); ) {
      action.accept(decoder.row(row));
    }
  }
}
