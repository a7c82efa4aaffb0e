package io.seatunnelgravitino.stock;

import java.io.Serializable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stock source's row into ours, or ours into the one that a stock sink takes. It sets no
 * table id, and keeps the row's kind. A sink's rows may be shared with other sinks: copy, do not
 * change them.
 */
@FunctionalInterface
public interface RowMapper extends Serializable {
  RowMapper UNCHANGED = row -> row;

  /** Returns null to leave the row out. */
  @Nullable SeaTunnelRow map(SeaTunnelRow row);
}
