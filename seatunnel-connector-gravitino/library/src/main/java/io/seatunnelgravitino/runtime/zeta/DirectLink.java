package io.seatunnelgravitino.runtime.zeta;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Takes one table's rows in blocks from our reader to our writer, where nothing else in the job
 * would see them. Zeta passes each row through two queues, which costs more than the databases do.
 *
 * <p>Each block goes through those queues inside one placeholder row, and so keeps its place among
 * the checkpoint barriers. Use the link under the checkpoint lock, and {@link #flush} it there.
 */
public final class DirectLink {
  private static final int MAX_BLOCK_ROWS = 500;
  private static final int MAX_BLOCK_BYTES = 64 << 10;

  private final SeaTunnelRowType type;
  private final WriterInlet inlet;
  private final Collector<SeaTunnelRow> collector;
  private final Semaphore blocksInFlight;
  private final RowCounters received;
  private RowList pending = new RowList();

  /** A block of rows that are objects already. */
  static final class RowList implements RowBlock {
    final List<SeaTunnelRow> list = new ArrayList<>();
    private long bytes;

    @Override
    public int rows() {
      return list.size();
    }

    @Override
    public long bytes() {
      return bytes;
    }
  }

  /**
   * The first field of a placeholder row. It is no value of any type, so whatever else might get
   * such a row fails on it, and cannot take it for a row of NULLs.
   */
  final class Placeholder {
    private final SeaTunnelRow row = new SeaTunnelRow(type.getTotalFields());
    private final @Nullable RowBlock block;

    private Placeholder(@Nullable RowBlock block) {
      this.block = block;
      row.setTableId(inlet.table);
      // Measured now, as one byte, the row is not measured again by the engine.
      row.setField(0, (byte) 0);
      row.getBytesSize();
      row.setField(0, this);
    }

    /**
     * The block, if this is the very row that was sent, and has come to the writer that it was for.
     */
    RowBlock unpack(SeaTunnelRow arrived, WriterInlet at) {
      if (block == null || arrived != row || at != inlet) {
        throw ConnectorException.about(
            at.table,
            ErrorCode.UNSUPPORTED,
            "a block of rows did not reach its writer as it was sent. Set direct_copy = false on the source.");
      }
      return block;
    }

    /** The writer is done with the block. */
    void release() {
      blocksInFlight.release(room(requireNonNull(block)));
    }
  }

  DirectLink(
      CatalogTable table,
      WriterInlet inlet,
      Collector<SeaTunnelRow> collector,
      Semaphore blocksInFlight,
      MetricsContext metrics) {
    this.type = table.getSeaTunnelRowType();
    this.inlet = inlet;
    this.collector = collector;
    this.blocksInFlight = blocksInFlight;
    this.received = new RowCounters(metrics, inlet.table);
  }

  /** Whether the provider's writer at the other end is of this kind. */
  public boolean leadsTo(Class<?> writer) {
    return inlet.receiver.isWrittenBy(writer);
  }

  /** Puts a question to that writer, to settle the form of the blocks. */
  public <W, T> T askWriter(Class<W> writer, Function<W, T> question) {
    return inlet.receiver.ask(writer, question);
  }

  public void add(SeaTunnelRow row) {
    pending.list.add(row);
    pending.bytes += row.getBytesSize(type);
    if (pending.rows() == MAX_BLOCK_ROWS || pending.bytes >= MAX_BLOCK_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (pending.rows() > 0) {
      send(pending);
      pending = new RowList();
    }
  }

  /** Waits while the writer is behind. */
  public void send(RowBlock block) {
    if (block.rows() > 0) {
      collector.collect(new Placeholder(awaitRoom(room(block)) ? block : null).row);
      received.count(block);
      received.publish("SourceReceived");
      // The row after one this large is not even read until the writer is done.
      if (room(block) == Downstream.MAX_BLOCKS_IN_FLIGHT && awaitRoom(1)) {
        blocksInFlight.release();
      }
    }
  }

  /** A block of one large row counts as several. */
  private static int room(RowBlock block) {
    return (int)
        Math.max(1, Math.min(block.bytes() / MAX_BLOCK_BYTES, Downstream.MAX_BLOCKS_IN_FLIGHT));
  }

  /**
   * False if the writer has failed and will make no room. An empty placeholder still goes then, as
   * the engine reports a writer's failure only when it hands over the next row.
   */
  private boolean awaitRoom(int room) {
    try {
      while (!inlet.receiver.hasStopped()) {
        if (blocksInFlight.tryAcquire(room, 100, TimeUnit.MILLISECONDS)) {
          return true;
        }
      }
      return false;
    } catch (InterruptedException e) {
      throw Async.stopped();
    }
  }
}
