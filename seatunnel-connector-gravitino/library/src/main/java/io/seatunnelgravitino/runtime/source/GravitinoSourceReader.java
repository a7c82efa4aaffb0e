package io.seatunnelgravitino.runtime.source;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.runtime.zeta.Downstream;
import io.seatunnelgravitino.runtime.zeta.FailureOrder;
import io.seatunnelgravitino.runtime.zeta.Pipelines;
import io.seatunnelgravitino.runtime.zeta.WriterInlet;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Drives a {@link SplitReader}. Rows leave and splits move together under the engine's checkpoint
 * lock, so a checkpoint holds exactly the rows that have not left.
 */
final class GravitinoSourceReader implements SourceReader<SeaTunnelRow, Split> {
  private static final long NANOS_BETWEEN_PAUSES = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long PAUSE_MILLIS = 3;

  private final Context context;
  private final Supplier<SplitReader> opener;
  private final Function<Collector<SeaTunnelRow>, RowOutput> outputs;

  /** The engine delivers splits on a thread of its own, without the lock. */
  private final Queue<Split> arrived = new ConcurrentLinkedQueue<>();

  private final Deque<Split> splits = new ArrayDeque<>();
  private final ConcurrentNavigableMap<Long, List<Split>> byCheckpoint =
      new ConcurrentSkipListMap<>();
  private volatile boolean noMoreSplits;
  private volatile boolean startsOver;
  private volatile @Nullable List<Split> awaitingPublication;
  private volatile @Nullable SplitReader reader;
  private @Nullable RowOutput output;
  private boolean checkpointedSinceLastPoll;
  private boolean skippedLastPoll;
  private long lastPause = System.nanoTime();

  GravitinoSourceReader(
      Context context,
      Supplier<SplitReader> opener,
      Function<Collector<SeaTunnelRow>, RowOutput> outputs) {
    this.context = context;
    this.opener = opener;
    this.outputs = outputs;
  }

  @Override
  public void open() {
    reader = opener.get();
  }

  @Override
  public void pollNext(Collector<SeaTunnelRow> collector) throws IOException, InterruptedException {
    try {
      poll(collector);
    } catch (ConnectorException e) {
      Downstream.thatPublishAtEnd(context).forEach(writer -> writer.onSourceFailure(e));
      FailureOrder.awaitTurn(context.getEventListener());
      throw e;
    }
  }

  private void poll(Collector<SeaTunnelRow> collector) throws IOException, InterruptedException {
    SplitReader source = requireNonNull(reader);
    // By the first poll the engine has started every writer, so the output can find them.
    output = output != null ? output : outputs.apply(collector);
    boolean allAssigned = noMoreSplits;
    if (!arrived.isEmpty()) {
      synchronized (collector.getCheckpointLock()) {
        for (Split split = arrived.poll(); split != null; split = arrived.poll()) {
          splits.add(split);
        }
      }
    }
    source.fetch(Collections.unmodifiableCollection(splits), output);
    synchronized (collector.getCheckpointLock()) {
      if (mustSkipPoll()) {
        return;
      }
      // The engine sleeps after a poll without rows, so go on past splits that have none.
      long before = output.rows();
      boolean ready = true;
      while (ready && !splits.isEmpty() && output.rows() == before) {
        ready = source.read(splits, output);
      }
      output.flush();
      if (allAssigned && source.isExhausted(splits)) {
        context.signalNoMoreElement();
      }
    }
    letCheckpointsIn();
  }

  /**
   * A checkpoint that has just passed may have been a savepoint, which a reader is not told. The
   * engine would then drop any further row, and restart the job on hearing that the source has
   * ended. It starts no poll after a savepoint, so it is enough to skip this one. The next is never
   * skipped, or checkpoints in quick succession would leave no poll in which to read.
   */
  private boolean mustSkipPoll() {
    skippedLastPoll = checkpointedSinceLastPoll && !skippedLastPoll;
    checkpointedSinceLastPoll = false;
    return skippedLastPoll;
  }

  /**
   * The lock is not fair: without a pause, the next poll can take it ahead of a waiting checkpoint.
   */
  private void letCheckpointsIn() throws InterruptedException {
    if (System.nanoTime() - lastPause > NANOS_BETWEEN_PAUSES) {
      Thread.sleep(PAUSE_MILLIS);
      lastPause = System.nanoTime();
    }
  }

  @Override
  public List<Split> snapshotState(long checkpointId) {
    checkpointedSinceLastPoll = true;
    if (startsOver) {
      return Collections.singletonList(Split.START_OVER);
    }
    List<Split> state = new ArrayList<>(splits);
    state.addAll(arrived);
    byCheckpoint.put(checkpointId, state);
    return state;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    List<Split> state = byCheckpoint.get(checkpointId);
    byCheckpoint.headMap(checkpointId, true).clear();
    SplitReader source = reader;
    if (state == null || source == null || !source.acknowledges()) {
      return;
    }
    if (Downstream.thatPublishAtEnd(context).isEmpty()) {
      source.delivered(state);
    } else if (checkpointId == Pipelines.LAST_CHECKPOINT) {
      awaitingPublication = state;
    }
  }

  @Override
  public void addSplits(List<Split> added) {
    requireNonNull(reader).accept(added);
    if (added.stream().anyMatch(Split::isOfSnapshot)) {
      startsOver = Downstream.agreesToStartOver(context);
    }
    arrived.addAll(added);
  }

  @Override
  public void handleNoMoreSplits() {
    noMoreSplits = true;
  }

  @Override
  public void close() throws IOException {
    SplitReader source = reader;
    // The engine may close a reader twice.
    reader = null;
    List<Split> last = awaitingPublication;
    try (SplitReader closed = source) {
      if (closed != null
          && last != null
          && Downstream.thatPublishAtEnd(context).stream()
              .allMatch(WriterInlet.Receiver::awaitPublication)) {
        closed.delivered(last);
      }
    }
  }
}
