package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.MapMaker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.seatunnel.api.common.metrics.MetricNames;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Takes one table's rows in blocks from our reader to our writer, where nothing else in the job
 * would see them. Zeta passes each row through two queues, which costs more than the databases do.
 *
 * <p>For each block, a row of nulls goes the engine's way as its carrier. So blocks keep their
 * place among the checkpoint barriers.
 */
public final class DirectLink {
  private static final boolean ENGINE_COUNTS_COMMITS =
      Arrays.stream(MetricNames.class.getFields())
          .anyMatch(field -> field.getName().equals("SINK_COMMITTED_COUNT"));

  /** By task group and table. Held weakly, so that a finished job leaves nothing behind. */
  private static final Map<String, DirectLink> LINKS = new MapMaker().weakValues().makeMap();

  private final SinkWriter<SeaTunnelRow, ?, ?> writer;
  private final SeaTunnelRow carrier;
  private final BlockQueue waiting;
  private final RowCounters written;
  private final RowCounters committed;
  private volatile boolean hasTwin;

  private DirectLink(
      SinkWriter<SeaTunnelRow, ?, ?> writer,
      CatalogTable incoming,
      BlockQueue waiting,
      MetricsContext metrics) {
    String table = incoming.getTablePath().toString();
    this.writer = writer;
    this.waiting = waiting;
    this.carrier = new SeaTunnelRow(incoming.getSeaTunnelRowType().getTotalFields());
    this.written = new RowCounters(metrics, table);
    this.committed = new RowCounters(metrics, table);
    carrier.setTableId(table);
  }

  /** The writer's end. The writer must keep it, and ask it about every row. */
  public static DirectLink offer(
      SinkWriter<SeaTunnelRow, ?, ?> writer, CatalogTable incoming, SinkWriter.Context context) {
    Optional<String> group = ZetaTask.group(context.getEventListener());
    BlockQueue waiting = group.map(BlockQueue::of).orElseGet(BlockQueue::new);
    DirectLink link = new DirectLink(writer, incoming, waiting, context.getMetricsContext());
    group
        .map(name -> LINKS.put(name + incoming.getTablePath(), link))
        // With multi_table_sink_replica, the engine picks one of several writers for each row.
        .ifPresent(earlier -> link.hasTwin = earlier.waiting == waiting);
    return link;
  }

  static Optional<DirectLink> find(String group, CatalogTable produced) {
    return Optional.ofNullable(LINKS.get(group + produced.getTablePath()))
        .filter(link -> !link.hasTwin && !link.waiting.isClosed());
  }

  SinkWriter<SeaTunnelRow, ?, ?> writer() {
    return writer;
  }

  /** Waits for room, and returns the row to collect. */
  SeaTunnelRow put(RowBlock block) throws InterruptedException {
    waiting.put(block);
    return carrier;
  }

  /** Writes a row from the engine, or the block that it stands for. */
  public void write(SeaTunnelRow row) throws IOException {
    if (row != carrier) {
      writer.write(row);
      return;
    }
    RowBlock block = waiting.take();
    if (!(writer instanceof RowBlock.Writer && ((RowBlock.Writer) writer).write(block))) {
      block.forEach(this::writeUnchecked);
    }
    written.count(block);
    written.publish("SinkWrite");
    committed.count(block);
  }

  private void writeUnchecked(SeaTunnelRow row) {
    try {
      writer.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For when the writer has passed a checkpoint. */
  public void checkpointed() {
    if (ENGINE_COUNTS_COMMITS) {
      committed.publish("SinkCommitted");
    }
  }

  /** For when the writer has failed or is closed. */
  public void close() {
    waiting.close();
  }
}
