package io.seatunnelgravitino.runtime.delegate;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** Passes the engine's calls to a stock reader, and has its rows decoded into the table's. */
final class StockReader implements SourceReader<SeaTunnelRow, Split> {
  private final StockSource source;
  private final Context engine;

  /** Splits come on another thread, and not every stock reader is safe against that. */
  private final Queue<Split> arrived = new ConcurrentLinkedQueue<>();

  private volatile boolean noMoreSplits;
  private volatile boolean finished;
  private volatile @Nullable Running running;

  /** A call to the stock reader. */
  private interface Action {
    void on(Running stock) throws Exception;
  }

  StockReader(StockSource source, Context engine) {
    this.source = source;
    this.engine = engine;
  }

  private void ifRunning(Action action) {
    Running stock = running;
    if (stock != null) {
      stock.instance.connector.run(() -> action.on(stock));
    }
  }

  /** The stock reader is built at the first poll, which brings the collector. */
  @Override
  public void open() {}

  @Override
  public void pollNext(Collector<SeaTunnelRow> collector) {
    if (running == null) {
      Running built = new Running(collector);
      synchronized (collector.getCheckpointLock()) {
        running = built;
      }
      ifRunning(stock -> stock.reader.open());
    }
    ifRunning(Running::poll);
  }

  @Override
  public List<Split> snapshotState(long checkpointId) {
    List<Split> splits = new ArrayList<>(arrived);
    ifRunning(
        stock -> {
          List<SourceSplit> held = stock.reader.snapshotState(checkpointId);
          // Some stock readers go on reporting the split that they read last.
          if (held != null && !finished) {
            splits.addAll(stock.instance.wrap(held));
          }
        });
    return splits;
  }

  @Override
  public void addSplits(List<Split> splits) {
    arrived.addAll(splits);
  }

  @Override
  public void handleNoMoreSplits() {
    noMoreSplits = true;
  }

  @Override
  public void handleSourceEvent(SourceEvent event) {
    ifRunning(
        stock ->
            stock.reader.handleSourceEvent(((StockEvent) event).open(stock.instance.connector)));
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    ifRunning(stock -> stock.reader.notifyCheckpointComplete(checkpointId));
  }

  @Override
  public void notifyCheckpointAborted(long checkpointId) {
    ifRunning(stock -> stock.reader.notifyCheckpointAborted(checkpointId));
  }

  @Override
  public void close() {
    ifRunning(
        stock -> {
          running = null;
          stock.reader.close();
        });
  }

  /** The stock reader at work, and the engine and the collector as it sees them. */
  private final class Running implements Context, Collector<SeaTunnelRow> {
    final StockSource.Instance instance = source.build();
    final SourceReader<SeaTunnelRow, SourceSplit> reader =
        instance.connector.call(() -> instance.source.createReader(this));
    private final ClassLoader jobLoader = Thread.currentThread().getContextClassLoader();
    private final Collector<SeaTunnelRow> collector;
    private final Consumer<SeaTunnelRow> decoder;
    private boolean toldNoMoreSplits;

    @SuppressWarnings("deprecation")
    Running(Collector<SeaTunnelRow> collector) {
      this.collector = collector;
      // No blocks: the stock reader takes the checkpoint lock itself, so none could be flushed
      // under it.
      RowOutput output = new RowOutput(ImmutableList.of(source.table), engine, collector, false);
      SeaTunnelRowType stockType =
          (SeaTunnelRowType) instance.connector.call(instance.source::getProducedType);
      this.decoder = source.decoder.open(stockType, getMetricsContext(), output);
    }

    void poll() throws Exception {
      boolean last = noMoreSplits && !toldNoMoreSplits;
      if (last || !arrived.isEmpty()) {
        synchronized (getCheckpointLock()) {
          List<Split> splits = new ArrayList<>();
          for (Split split = arrived.poll(); split != null; split = arrived.poll()) {
            splits.add(split);
          }
          if (!splits.isEmpty()) {
            reader.addSplits(instance.unwrap(splits));
          }
          if (last) {
            toldNoMoreSplits = true;
            reader.handleNoMoreSplits();
          }
        }
      }
      reader.pollNext(this);
      if (finished) {
        engine.signalNoMoreElement();
      }
    }

    @Override
    public void collect(SeaTunnelRow stockRow) {
      StockConnector.within(jobLoader, () -> decoder.accept(stockRow));
    }

    @Override
    public void markSchemaChangeBeforeCheckpoint() {
      throw new ConnectorException(
          ErrorCode.UNSUPPORTED,
          String.format(
              "%s reports a schema change in %s. To follow those, make %1$s the job's source",
              source.connectorName(), source.table.id()));
    }

    @Override
    public Object getCheckpointLock() {
      return collector.getCheckpointLock();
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
      engine.sendSplitRequest();
    }

    @Override
    public void sendSourceEventToEnumerator(SourceEvent event) {
      engine.sendSourceEventToEnumerator(new StockEvent(event));
    }

    @Override
    public MetricsContext getMetricsContext() {
      return engine.getMetricsContext();
    }

    @Override
    public EventListener getEventListener() {
      return engine.getEventListener();
    }
  }
}
