package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.model.ColumnDefinition;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.seatunnel.api.common.metrics.MetricNames;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A writer's end of the side channels: it makes rows and blocks of what the engine delivers. */
public final class WriterInlet {
  private static final boolean ENGINE_COUNTS_COMMITS =
      Arrays.stream(MetricNames.class.getFields())
          .anyMatch(field -> field.getName().equals("SINK_COMMITTED_COUNT"));

  /** The name by which the engine routes rows to this writer. */
  final String table;

  final Receiver receiver;
  private final SinkWriter.Context context;
  private final boolean takesLiveColumns;
  private final RowCounters written;
  private final RowCounters committed;
  private volatile LiveColumns.@Nullable Receiver live;

  /** Set while {@link #drainQueue} waits, under the same monitor as the engine's writes. */
  private @Nullable SeaTunnelRow endOfQueue;

  /** The writer behind the inlet. */
  public interface Receiver {
    /**
     * @param liveValues the row's values for the first so many {@link WriterInlet#liveColumns}
     */
    void receive(SeaTunnelRow row, @Nullable Object[] liveValues) throws IOException;

    /** A block in a form that the writer asked for. */
    void receive(RowBlock block) throws IOException;

    /** See {@link DirectLink#leadsTo}. This and the next two are called on the reader's thread. */
    boolean isWrittenBy(Class<?> writer);

    <W, T> T ask(Class<W> writer, Function<W, T> question);

    /** Whether the writer's rows show only when the whole job has succeeded. */
    boolean publishesAtEnd();

    /**
     * For such a writer, after the last checkpoint: whether the job goes on to publish its rows.
     */
    boolean awaitPublication();

    /** For the job's summary. */
    void onSourceFailure(RuntimeException cause);

    /** A restore will send every row again, so such a writer is to keep none for it. */
    void onSourceStartsOver();

    /** Whether the writer has failed or is closed. */
    boolean hasStopped();

    /**
     * @param engineEvent to be read with {@link SchemaEvents}
     */
    void onSchemaChange(Object engineEvent);
  }

  public WriterInlet(
      Receiver receiver,
      CatalogTable incoming,
      SinkWriter.Context context,
      boolean takesLiveColumns) {
    this.receiver = receiver;
    this.table = incoming.getTablePath().toString();
    this.context = context;
    this.takesLiveColumns = takesLiveColumns;
    this.written = new RowCounters(context.getMetricsContext(), table);
    this.committed = new RowCounters(context.getMetricsContext(), table);
  }

  EventListener listener() {
    return context.getEventListener();
  }

  /** Returns whether the writer takes the columns. */
  boolean follow(LiveColumns.Receiver columns) {
    live = takesLiveColumns ? columns : null;
    return takesLiveColumns;
  }

  /** The columns that the reader's table has gained since the job started. */
  public List<ColumnDefinition> liveColumns() {
    LiveColumns.Receiver columns = live;
    return columns == null ? ImmutableList.of() : columns.added();
  }

  /** Passes on a row from the engine, or the block that it holds. */
  public void accept(SeaTunnelRow row) throws IOException {
    Object first = row.getArity() == 0 ? null : row.getField(0);
    if (row == endOfQueue) {
      endOfQueue = null;
    } else if (first instanceof DirectLink.Placeholder) {
      accept(((DirectLink.Placeholder) first).unpack(row, this));
      ((DirectLink.Placeholder) first).release();
    } else {
      LiveColumns.Receiver columns = live;
      receiver.receive(
          row, columns == null ? ArrayUtils.EMPTY_OBJECT_ARRAY : columns.valuesOf(row));
    }
  }

  private void accept(RowBlock block) throws IOException {
    if (block instanceof DirectLink.RowList) {
      for (SeaTunnelRow row : ((DirectLink.RowList) block).list) {
        accept(row);
      }
    } else {
      receiver.receive(block);
    }
    written.count(block);
    written.publish("SinkWrite");
    committed.count(block);
  }

  /**
   * For the start of a checkpoint: returns once every row before it has been written.
   *
   * <p>Zeta 2.3 writes from a queue on a thread of its own, and starts a checkpoint as soon as that
   * queue is empty, when the thread may still hold the last row. That row would miss the
   * checkpoint, and at the job's end be lost. So a marker is sent after it, and awaited.
   */
  public void drainQueue() {
    try {
      Optional<Map.Entry<BlockingQueue<SeaTunnelRow>, Object>> queue =
          Engine.version().startsWith("2.3.")
              ? ZetaTask.of(context.getEventListener()).writerQueue()
              : Optional.empty();
      if (queue.isPresent()) {
        Object monitor = queue.get().getValue();
        endOfQueue = new SeaTunnelRow(1);
        endOfQueue.setTableId(table);
        queue.get().getKey().put(endOfQueue);
        while (endOfQueue != null && !ZetaTask.hasFailed(monitor)) {
          monitor.wait(1);
        }
      }
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(WriterInlet.class)
          .debug("This engine's writer queue is not known", e);
    } catch (InterruptedException e) {
      throw Async.stopped();
    }
  }

  /** For when the writer has passed a checkpoint. */
  public void countCommitted() {
    if (ENGINE_COUNTS_COMMITS) {
      committed.publish("SinkCommitted");
    }
  }
}
