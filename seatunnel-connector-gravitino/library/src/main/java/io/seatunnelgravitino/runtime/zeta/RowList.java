package io.seatunnelgravitino.runtime.zeta;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A block of rows that are made already. */
final class RowList implements RowBlock {
  private final List<SeaTunnelRow> rows = new ArrayList<>();
  private long bytes;

  void add(SeaTunnelRow row, int size) {
    rows.add(row);
    bytes += size;
  }

  @Override
  public int rows() {
    return rows.size();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void forEach(Consumer<SeaTunnelRow> action) {
    rows.forEach(action);
  }
}
