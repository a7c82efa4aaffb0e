package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.runtime.zeta.RowBlock;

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
}
