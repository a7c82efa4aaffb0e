package io.seatunnelgravitino.runtime.source;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.StockTimeZones;
import io.seatunnelgravitino.runtime.zeta.DirectLink;
import io.seatunnelgravitino.runtime.zeta.Downstream;
import io.seatunnelgravitino.runtime.zeta.EngineQueues;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import io.seatunnelgravitino.runtime.zeta.RowSizes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Takes a reader's rows to the engine: in blocks where a {@link DirectLink} leads to our writer,
 * else one by one. A source with several tables {@link #select}s one before it hands over its rows.
 */
public final class RowOutput implements Consumer<SeaTunnelRow> {
  /** A row is copied several times on its way. */
  private static final long MAX_ROW_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private final Map<String, SourceTable> tables = new HashMap<>();
  private final Collector<SeaTunnelRow> collector;
  private final Downstream downstream;
  private final EngineQueues queues;
  private Route route;
  private long rows;

  /** The way that the rows of one table take. */
  private final class Route {
    final SourceTable table;
    final String engineId;
    final RowSizes sizes;
    final @Nullable DirectLink link;
    @Nullable LiveColumns live;

    Route(SourceTable table) {
      this.table = table;
      engineId = table.produced().getTablePath().toString();
      sizes = new RowSizes(table.definition(), table.produced().getSeaTunnelRowType());
      link = downstream.directLink(table.produced()).orElse(null);
    }
  }

  public RowOutput(
      List<SourceTable> tables,
      SourceReader.Context context,
      Collector<SeaTunnelRow> collector,
      boolean directCopy) {
    this.collector = collector;
    this.queues = new EngineQueues(context);
    this.downstream = new Downstream(context, collector, directCopy);
    for (SourceTable table : tables) {
      this.tables.put(table.id().toString(), table);
    }
    downstream
        .sinksThatUseJvmZone()
        .forEach((sink, entering) -> StockTimeZones.refuseInstants(sink, tables, entering));
    route = new Route(tables.get(0));
  }

  /** Makes the rows that follow those of the split's table, and returns that table. */
  public SourceTable select(Split split) {
    SourceTable table = tables.get(split.table());
    if (table == null) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has rows to read from "
              + split.table()
              + ", which the job no longer names.");
    }
    if (table != route.table) {
      flush();
      route = new Route(table);
    }
    return table;
  }

  /** A row may have more fields than the table: the values of its {@link #liveColumns}. */
  @Override
  public void accept(SeaTunnelRow given) {
    SeaTunnelRow row = route.live == null ? given : route.live.detachValues(given);
    row.setTableId(route.engineId);

    rows++;
    int bytes = route.sizes.of(row);
    checkSize(bytes);
    if (route.link == null) {
      collector.collect(row);
      queues.added(bytes);
    } else {
      route.link.add(row);
    }
  }

  private void checkSize(long bytes) {
    if (bytes > MAX_ROW_BYTES) {
      throw ConnectorException.about(
          route.table.id(),
          ErrorCode.OVER_LIMIT,
          "a row has "
              + (bytes >> 20)
              + " MB, and the limit is an eighth of the heap. Give the workers at least -Xmx"
              + (9 * (bytes >> 20) + 9)
              + "m.");
    }
  }

  /** The direct link to the writer of the selected table, if the rows take one. */
  public Optional<DirectLink> link() {
    return Optional.ofNullable(route.link);
  }

  /** Sends rows that were never made into objects, over the {@link #link}. */
  public void accept(RowBlock block) {
    rows += block.rows();
    // A block ends with the row that fills it, so one of this size is nearly all that row.
    checkSize(block.bytes());
    requireNonNull(route.link).send(block);
  }

  /**
   * The columns that a stream's table gains as it runs; empty if no sink would take them. Call it
   * once, before the first row.
   */
  public Optional<LiveColumns> liveColumns() {
    route.live = downstream.liveColumns(route.table.id(), route.table.produced()).orElse(null);
    return Optional.ofNullable(route.live);
  }

  /** How many rows this reader has handed over. */
  public long rows() {
    return rows;
  }

  /** Must come before the checkpoint lock is released. */
  void flush() {
    link().ifPresent(DirectLink::flush);
  }
}
