package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.source.Split;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.jspecify.annotations.Nullable;

/**
 * Passes the engine's calls to a stock enumerator. A bounded one is closed once it has assigned
 * every split, and not built again after a restore: several would plan their table anew, and so
 * repeat its rows.
 */
final class StockEnumerator implements SourceSplitEnumerator<Split, byte[]> {
  private final Context<Split> engine;
  private final boolean bounded;
  private final StockContext context = new StockContext();

  /**
   * By reader, until {@link #run}: before that, the engine drops splits for a reader that it lacks.
   */
  private final Map<Integer, List<Split>> unassigned = new HashMap<>();

  /** On a restore, SeaTunnel 2.3.13 brings a reader's splits back several times. */
  private final Set<JsonNode> broughtBack = new HashSet<>();

  private final Set<Integer> finishedReaders = ConcurrentHashMap.newKeySet();
  private final List<Runnable> earlyMessages = new ArrayList<>();
  private final StockSource source;
  private final @Nullable String restoredState;
  private boolean started;
  private boolean allAssigned;
  private volatile @Nullable Running running;

  /** A call to the stock enumerator. */
  private interface Action {
    void on(Running stock) throws Exception;
  }

  private final class Running {
    final StockSource.Instance instance = source.build();
    final SourceSplitEnumerator<SourceSplit, Serializable> enumerator =
        instance.connector.call(
            () ->
                restoredState == null
                    ? instance.source.createEnumerator(context)
                    : instance.source.restoreEnumerator(
                        context,
                        instance.connector.fromText(
                            restoredState, instance.source::getEnumeratorStateSerializer)));
  }

  StockEnumerator(StockSource source, Context<Split> engine, JsonNode state) {
    this.source = source;
    this.engine = engine;
    this.bounded = source.getBoundedness() == Boundedness.BOUNDED;
    this.allAssigned = state.path("allAssigned").asBoolean();
    this.restoredState = state.path("stock").textValue();
    state
        .path("unassigned")
        .properties()
        .forEach(
            reader ->
                addSplitsBack(
                    Json.map(reader.getValue(), Split::fromJson),
                    Integer.parseInt(reader.getKey())));
  }

  @Override
  public void open() {}

  @Override
  public void run() {
    if (!bounded) {
      start();
      return;
    }
    // The engine's checkpoint lock, so that no checkpoint finds the splits half assigned.
    synchronized (engine) {
      start();
      if (finishedReaders.size() == engine.currentParallelism()) {
        allAssigned = true;
        close();
      }
    }
  }

  /** Replays, in the engine's order, what the stock enumerator would have been told by now. */
  private void start() {
    synchronized (engine) {
      running = allAssigned ? null : new Running();
      started = true;
      unassigned.forEach((reader, splits) -> addSplitsBack(splits, reader));
      unassigned.clear();
      broughtBack.clear();
      engine.registeredReaders().forEach(this::registerReader);
      ifRunning(stock -> stock.enumerator.open());
      earlyMessages.forEach(Runnable::run);
    }
    ifRunning(stock -> stock.enumerator.run());
  }

  private void ifRunning(Action action) {
    Running stock = running;
    if (stock != null) {
      stock.instance.connector.run(() -> action.on(stock));
    }
  }

  @Override
  public void addSplitsBack(List<Split> splits, int reader) {
    synchronized (engine) {
      if (!started) {
        splits.stream()
            .filter(split -> broughtBack.add(split.toJson()))
            .forEach(unassigned.computeIfAbsent(reader, key -> new ArrayList<>())::add);
      } else if (allAssigned) {
        assign(reader % engine.currentParallelism(), splits);
      } else {
        ifRunning(stock -> stock.enumerator.addSplitsBack(stock.instance.unwrap(splits), reader));
      }
    }
  }

  /** The engine would take an empty list for the end of the splits. */
  private void assign(int reader, List<Split> splits) {
    if (!splits.isEmpty()) {
      engine.assignSplit(reader, splits);
    }
  }

  @Override
  public void registerReader(int reader) {
    synchronized (engine) {
      if (started && allAssigned) {
        context.signalNoMoreSplits(reader);
      }
      ifRunning(stock -> stock.enumerator.registerReader(reader));
    }
  }

  @Override
  public void handleSplitRequest(int reader) {
    deliver(stock -> stock.enumerator.handleSplitRequest(reader));
  }

  @Override
  public void handleSourceEvent(int reader, SourceEvent event) {
    deliver(
        stock ->
            stock.enumerator.handleSourceEvent(
                reader, ((StockEvent) event).open(stock.instance.connector)));
  }

  private void deliver(Action message) {
    synchronized (engine) {
      if (!started) {
        earlyMessages.add(() -> ifRunning(message));
        return;
      }
      ifRunning(message);
    }
  }

  @Override
  public int currentUnassignedSplitSize() {
    Running stock = running;
    return stock == null
        ? 0
        : stock.instance.connector.call(stock.enumerator::currentUnassignedSplitSize);
  }

  @Override
  public byte[] snapshotState(long checkpointId) {
    ObjectNode state = Json.object().put("allAssigned", allAssigned).put("stock", restoredState);
    ObjectNode byReader = state.putObject("unassigned");
    unassigned.forEach(
        (reader, splits) ->
            byReader.putArray(reader.toString()).addAll(Lists.transform(splits, Split::toJson)));
    ifRunning(
        stock -> {
          // Stock enumerators count on their context as the checkpoint's lock.
          synchronized (context) {
            Serializable own = stock.enumerator.snapshotState(checkpointId);
            state.put(
                "stock",
                own == null
                    ? null
                    : stock.instance.connector.toText(
                        own, stock.instance.source::getEnumeratorStateSerializer));
          }
        });
    return Checkpoints.write(state);
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    ifRunning(stock -> stock.enumerator.notifyCheckpointComplete(checkpointId));
  }

  @Override
  public void notifyCheckpointAborted(long checkpointId) {
    ifRunning(stock -> stock.enumerator.notifyCheckpointAborted(checkpointId));
  }

  @Override
  public void close() {
    ifRunning(
        stock -> {
          running = null;
          stock.enumerator.close();
        });
  }

  /** The engine as the stock enumerator sees it. */
  private final class StockContext implements Context<SourceSplit> {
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
      assign(reader, requireNonNull(running).instance.wrap(splits));
    }

    @Override
    public void signalNoMoreSplits(int reader) {
      finishedReaders.add(reader);
      engine.signalNoMoreSplits(reader);
    }

    @Override
    public void sendEventToSourceReader(int reader, SourceEvent event) {
      engine.sendEventToSourceReader(reader, new StockEvent(event));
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
