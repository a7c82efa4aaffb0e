package io.seatunnelgravitino.runtime.zeta;

import io.seatunnelgravitino.error.Async;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A reader's end of a {@link DirectLink}. Use it under the checkpoint lock. */
public final class BlockOutlet {
  private static final RowBlock EMPTY = new RowList();

  private final DirectLink link;
  private final Collector<SeaTunnelRow> output;
  private final RowCounters received;
  private boolean sentSome;

  private BlockOutlet(DirectLink link, Collector<SeaTunnelRow> output, RowCounters received) {
    this.link = link;
    this.output = output;
    this.received = received;
  }

  /** Empty unless the table's rows go straight to one of our writers, and nowhere else. */
  public static Optional<BlockOutlet> find(
      CatalogTable produced, SourceReader.Context context, Collector<SeaTunnelRow> output) {
    return ZetaTask.group(context.getEventListener())
        .flatMap(group -> DirectLink.find(group, produced))
        .filter(link -> ZetaTask.feedsOneSinkFreely(output))
        .map(
            link ->
                new BlockOutlet(
                    link,
                    output,
                    new RowCounters(
                        context.getMetricsContext(), produced.getTablePath().toString())));
  }

  /** The writer that gets the blocks, on a thread of its own. */
  public SinkWriter<SeaTunnelRow, ?, ?> writer() {
    return link.writer();
  }

  public void send(RowBlock block) {
    if (block.rows() > 0) {
      carry(block);
      sentSome = true;
    }
  }

  private void carry(RowBlock block) {
    try {
      output.collect(link.put(block));
    } catch (InterruptedException e) {
      throw Async.stopped();
    }
    received.count(block);
    received.publish("SourceReceived");
  }

  /**
   * Must come before the checkpoint lock is released. The engine's queue can let the row that it is
   * just handing over slip past a barrier, so the last carrier before one stands for no rows.
   */
  public void finish() {
    if (sentSome) {
      carry(EMPTY);
      sentSome = false;
    }
  }
}
