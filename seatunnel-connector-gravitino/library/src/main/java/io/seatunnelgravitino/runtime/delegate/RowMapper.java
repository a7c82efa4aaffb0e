package io.seatunnelgravitino.runtime.delegate;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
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

  /** For a source: a mapping with state, that may make any number of rows of one. */
  interface PerReader extends Serializable {
    BiConsumer<SeaTunnelRow, Consumer<SeaTunnelRow>> open(
        SeaTunnelRowType stockType, MetricsContext metrics);
  }
}
