package io.seatunnelgravitino.transport.kafka;

import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A stream's wish to follow the columns that its table gains. It travels with the job. */
public final class LiveSchema implements Serializable {
  private static final long serialVersionUID = 1L;

  final SourceTable table;
  final LiveColumns columns;
  final Duration interval;

  /** Build it in the source's factory, so that the sink's factory finds the offer. */
  public LiveSchema(SourceTable table, Duration interval) {
    this.table = table;
    this.columns = LiveColumns.offer(table.produced());
    this.interval = interval;
  }

  /**
   * Null unless one of our sinks is fed directly: all else keeps the schema that it started with.
   */
  public @Nullable SchemaWatch watch() {
    return columns.isFollowed() ? new SchemaWatch(this) : null;
  }
}
