package io.seatunnelgravitino.runtime.zeta;

import java.util.function.Consumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Rows of one table that travel together. */
public interface RowBlock {
  int rows();

  long bytes();

  /** Makes the engine's rows, in their order. */
  void forEach(Consumer<SeaTunnelRow> action);

  /** A writer that may take a block without having its rows made. */
  interface Writer {
    /** Returns false, having done nothing, for a kind of block that it does not know. */
    boolean write(RowBlock block);
  }
}
