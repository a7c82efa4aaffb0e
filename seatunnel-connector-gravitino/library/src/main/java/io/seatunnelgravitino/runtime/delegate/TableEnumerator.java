package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * One table's stock enumerator, and its view of the engine. It is built when the table's turn
 * comes, and a bounded one is closed once it has handed out every split. After a restore such a
 * table is not planned again, which would repeat its rows.
 */
final class TableEnumerator implements SourceSplitEnumerator.Context<SourceSplit>, Closeable {
  private final StockTable table;
  private final JobContext job;
  private final boolean bounded;
  private final SourceSplitEnumerator.Context<StockSplit> engine;
  private final Progress progress;
  private final Set<Integer> readersTold = ConcurrentHashMap.newKeySet();
  private final List<Runnable> earlyMessages = new ArrayList<>();
  private boolean started;
  private volatile @Nullable Running running;

  /** What a checkpoint keeps of one table. */
  static final class Progress implements Serializable {
    private static final long serialVersionUID = 1L;

    private StockState stock = StockState.NONE;
    private boolean allHandedOut;
    private final HashMap<Integer, ArrayList<StockSplit>> takenBack = new HashMap<>();
  }

  /** A call to a stock enumerator. */
  interface Action {
    void on(SourceSplitEnumerator<SourceSplit, Serializable> stock) throws Exception;
  }

  private final class Running {
    final StockConnector connector = StockConnector.source(table.connector);
    final SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> source =
        connector.newSource(table.options.get(), job);
    final SourceSplitEnumerator<SourceSplit, Serializable> stock =
        connector.call(
            () ->
                progress.stock.isNone()
                    ? source.createEnumerator(TableEnumerator.this)
                    : source.restoreEnumerator(
                        TableEnumerator.this,
                        progress.stock.open(source.getEnumeratorStateSerializer())));
  }

  TableEnumerator(
      StockTable table,
      JobContext job,
      boolean bounded,
      SourceSplitEnumerator.Context<StockSplit> engine,
      Progress progress) {
    this.table = table;
    this.job = job;
    this.bounded = bounded;
    this.engine = engine;
    this.progress = progress;
  }

  /** Replays, in the engine's order, what a stock enumerator would have been told by now. */
  void start() {
    if (!progress.allHandedOut) {
      running = new Running();
    }
    Map<Integer, List<StockSplit>> takenBack;
    synchronized (progress) {
      takenBack = new HashMap<>(progress.takenBack);
      progress.takenBack.clear();
    }
    takenBack.forEach(this::handOutAgain);
    engine.registeredReaders().forEach(this::introduce);
    ifRunning(SourceSplitEnumerator::open);
    synchronized (progress) {
      started = true;
    }
    earlyMessages.forEach(Runnable::run);
    ifRunning(SourceSplitEnumerator::run);
    if (bounded && readersTold.size() == engine.currentParallelism()) {
      progress.allHandedOut = true;
      close();
    }
  }

  void takeBack(List<StockSplit> splits, int reader) {
    synchronized (progress) {
      if (!started) {
        progress.takenBack.computeIfAbsent(reader, key -> new ArrayList<>()).addAll(splits);
        return;
      }
    }
    handOutAgain(reader, splits);
  }

  void register(int reader) {
    synchronized (progress) {
      if (!started) {
        return;
      }
    }
    introduce(reader);
  }

  void receive(int reader, StockState event) {
    synchronized (progress) {
      if (!started) {
        earlyMessages.add(() -> receive(reader, event));
        return;
      }
    }
    ifRunning(
        stock -> {
          if (event.isNone()) {
            stock.handleSplitRequest(reader);
          } else {
            stock.handleSourceEvent(reader, event.open(StockEvent.SERIALIZER));
          }
        });
  }

  private void handOutAgain(int reader, List<StockSplit> splits) {
    if (progress.allHandedOut) {
      engine.assignSplit(reader % engine.currentParallelism(), splits);
    }
    ifRunning(stock -> stock.addSplitsBack(StockSplit.unwrap(splits, splitSerializer()), reader));
  }

  private void introduce(int reader) {
    if (progress.allHandedOut) {
      signalNoMoreSplits(reader);
    }
    ifRunning(stock -> stock.registerReader(reader));
  }

  int unassignedSplits() {
    Running now = running;
    return now == null ? 0 : now.connector.call(now.stock::currentUnassignedSplitSize);
  }

  Progress snapshot(long checkpointId) {
    Progress copy = new Progress();
    synchronized (progress) {
      progress.takenBack.forEach((to, splits) -> copy.takenBack.put(to, new ArrayList<>(splits)));
    }
    copy.allHandedOut = progress.allHandedOut;
    copy.stock = progress.stock;
    Running now = running;
    if (now != null) {
      copy.stock =
          now.connector.call(
              () -> {
                // Stock enumerators count on their context as the checkpoint's lock.
                synchronized (this) {
                  return StockState.of(
                      now.stock.snapshotState(checkpointId),
                      now.source.getEnumeratorStateSerializer());
                }
              });
    }
    return copy;
  }

  void ifRunning(Action action) {
    Running now = running;
    if (now != null) {
      now.connector.run(() -> action.on(now.stock));
    }
  }

  @Override
  public void close() {
    Running now = running;
    running = null;
    if (now != null) {
      now.connector.run(now.stock::close);
    }
  }

  private Serializer<SourceSplit> splitSerializer() {
    return requireNonNull(running).source.getSplitSerializer();
  }

  @Override
  public int currentParallelism() {
    return engine.currentParallelism();
  }

  @Override
  public Set<Integer> registeredReaders() {
    return engine.registeredReaders();
  }

  @Override
  public void assignSplit(int reader, List<SourceSplit> splits) {
    // The engine would take an empty list for the end of all tables.
    if (!splits.isEmpty()) {
      engine.assignSplit(
          reader,
          requireNonNull(running)
              .connector
              .call(() -> StockSplit.wrap(table.id(), splits, splitSerializer())));
    }
  }

  @Override
  public void signalNoMoreSplits(int reader) {
    readersTold.add(reader);
    engine.assignSplit(reader, StockSplit.noMoreIn(table.id()));
  }

  @Override
  public void sendEventToSourceReader(int reader, SourceEvent event) {
    StockState content =
        requireNonNull(running).connector.call(() -> StockState.of(event, StockEvent.SERIALIZER));
    engine.sendEventToSourceReader(reader, new StockEvent(table.id(), content));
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
