package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** One table's stock reader, built at its first poll, and its view of the engine. */
final class TableReader implements SourceReader.Context, Closeable {
  private final StockTable table;
  private final String tableId;
  private final JobContext job;
  private final SourceReader.Context engine;

  /** Splits come on another thread, and not every stock reader is safe against that. */
  private final Queue<StockSplit> waiting = new ConcurrentLinkedQueue<>();

  private volatile boolean finished;
  private volatile @Nullable Open open;

  /** A call to a stock reader. */
  interface Action {
    void on(SourceReader<SeaTunnelRow, SourceSplit> stock) throws Exception;
  }

  TableReader(StockTable table, JobContext job, SourceReader.Context engine) {
    this.table = table;
    this.tableId = table.id();
    this.job = job;
    this.engine = engine;
  }

  void add(StockSplit split) {
    waiting.add(split);
  }

  boolean isFinished() {
    return finished;
  }

  void poll(Collector<SeaTunnelRow> output) {
    if (open == null) {
      open = new Open(output);
      ifOpen(SourceReader::open);
    }
    Open now = requireNonNull(open);
    now.connector.run(
        () -> {
          if (!waiting.isEmpty()) {
            synchronized (output.getCheckpointLock()) {
              now.takeWaitingSplits();
            }
          }
          now.stock.pollNext(now);
        });
  }

  List<StockSplit> snapshot(long checkpointId) {
    List<StockSplit> splits = new ArrayList<>(waiting);
    splits.removeIf(split -> split.state.isNone());
    Open now = open;
    if (now != null) {
      now.connector.run(
          () -> {
            List<SourceSplit> held = now.stock.snapshotState(checkpointId);
            // Some stock readers go on reporting the split that they read last.
            if (held != null && !finished) {
              splits.addAll(StockSplit.wrap(tableId, held, now.source.getSplitSerializer()));
            }
          });
    }
    return splits;
  }

  void ifOpen(Action action) {
    Open now = open;
    if (now != null) {
      now.connector.run(() -> action.on(now.stock));
    }
  }

  @Override
  public void close() {
    Open now = open;
    open = null;
    if (now != null) {
      now.connector.run(now.stock::close);
    }
  }

  @Override
  public int getIndexOfSubtask() {
    return engine.getIndexOfSubtask();
  }

  @Override
  public Boundedness getBoundedness() {
    return engine.getBoundedness();
  }

  @Override
  public void signalNoMoreElement() {
    finished = true;
  }

  @Override
  public void sendSplitRequest() {
    engine.sendSourceEventToEnumerator(new StockEvent(tableId, StockState.NONE));
  }

  @Override
  public void sendSourceEventToEnumerator(SourceEvent event) {
    StockState content =
        requireNonNull(open).connector.call(() -> StockState.of(event, StockEvent.SERIALIZER));
    engine.sendSourceEventToEnumerator(new StockEvent(tableId, content));
  }

  @Override
  public MetricsContext getMetricsContext() {
    return engine.getMetricsContext();
  }

  @Override
  public EventListener getEventListener() {
    return engine.getEventListener();
  }

  /** The stock reader at work, and the collector that it is given. */
  private final class Open implements Collector<SeaTunnelRow> {
    final ClassLoader jobLoader = Thread.currentThread().getContextClassLoader();
    final StockConnector connector = StockConnector.source(table.connector);
    final SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> source =
        connector.newSource(table.options.get(), job);
    final SourceReader<SeaTunnelRow, SourceSplit> stock =
        connector.call(() -> source.createReader(TableReader.this));
    final Collector<SeaTunnelRow> output;
    final BiConsumer<SeaTunnelRow, Consumer<SeaTunnelRow>> mapping;

    Open(Collector<SeaTunnelRow> output) {
      this.output = output;
      this.mapping =
          table.perReader == null
              ? (row, next) -> next.accept(row)
              : table.perReader.open(stockType(), getMetricsContext());
    }

    void takeWaitingSplits() throws IOException {
      List<StockSplit> splits = new ArrayList<>();
      for (StockSplit split = waiting.poll(); split != null; split = waiting.poll()) {
        splits.add(split);
      }
      boolean last = splits.removeIf(split -> split.state.isNone());
      if (!splits.isEmpty()) {
        stock.addSplits(StockSplit.unwrap(splits, source.getSplitSerializer()));
      }
      if (last) {
        stock.handleNoMoreSplits();
      }
    }

    @Override
    public void collect(SeaTunnelRow stockRow) {
      StockConnector.within(jobLoader, () -> mapping.accept(stockRow, this::emit));
    }

    private void emit(SeaTunnelRow stockRow) {
      SeaTunnelRow row = table.mapper.map(stockRow);
      if (row != null) {
        row.setTableId(tableId);
        output.collect(row);
      }
    }

    @SuppressWarnings("deprecation")
    private SeaTunnelRowType stockType() {
      return (SeaTunnelRowType) connector.call(source::getProducedType);
    }

    @Override
    public void markSchemaChangeBeforeCheckpoint() {
      throw new ConnectorException(
          ErrorCode.UNSUPPORTED,
          String.format(
              "%s reports a schema change in %s. To follow those, make %1$s the job's source",
              table.connector, tableId));
    }

    @Override
    public Object getCheckpointLock() {
      return output.getCheckpointLock();
    }
  }
}
