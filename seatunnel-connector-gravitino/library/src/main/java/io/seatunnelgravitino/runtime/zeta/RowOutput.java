package io.seatunnelgravitino.runtime.zeta;

import java.util.function.Consumer;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Takes a reader's rows to the engine: in blocks if there is a {@link DirectLink}, else one by one.
 * Use it under the checkpoint lock, and {@link #finish} it there.
 */
public final class RowOutput implements Consumer<SeaTunnelRow> {
  private static final int MAX_BLOCK_ROWS = 500;
  private static final int MAX_BLOCK_BYTES = 64 << 10;

  private final Collector<SeaTunnelRow> output;
  private final SeaTunnelRowType type;
  private final @Nullable BlockOutlet outlet;
  private RowList block = new RowList();

  public RowOutput(
      CatalogTable produced, SourceReader.Context context, Collector<SeaTunnelRow> output) {
    this.output = output;
    this.type = produced.getSeaTunnelRowType();
    this.outlet = BlockOutlet.find(produced, context, output).orElse(null);
  }

  @Override
  public void accept(SeaTunnelRow row) {
    if (outlet == null) {
      output.collect(row);
      return;
    }
    block.add(row, row.getBytesSize(type));
    if (block.rows() == MAX_BLOCK_ROWS || block.bytes() >= MAX_BLOCK_BYTES) {
      outlet.send(block);
      block = new RowList();
    }
  }

  public boolean makesBlocks() {
    return outlet != null;
  }

  public void finish() {
    if (outlet != null) {
      outlet.send(block);
      block = new RowList();
      outlet.finish();
    }
  }
}
