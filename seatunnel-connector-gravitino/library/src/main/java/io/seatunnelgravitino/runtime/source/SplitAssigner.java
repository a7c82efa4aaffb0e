package io.seatunnelgravitino.runtime.source;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deals splits out to the readers in turn. It remembers none that it has dealt: after a restore,
 * the readers bring back theirs with the positions that they had reached.
 */
public final class SplitAssigner<S extends SourceSplit>
    implements SourceSplitEnumerator<S, SplitAssigner.State<S>> {
  private static final Logger LOG = LoggerFactory.getLogger(SplitAssigner.class);

  private final Context<S> context;
  private final Finder<S> finder;
  private final Duration lookAgainAfter;
  private final Map<String, S> undealt = new LinkedHashMap<>();
  private final Set<String> known = ConcurrentHashMap.newKeySet();
  private boolean started;
  private int nextReader;
  private @Nullable ScheduledExecutorService timer;

  /** Where splits come from. */
  public interface Finder<S> {
    /**
     * Returns the splits whose ids are not among the known ones.
     *
     * @param started whether the job has found splits before, in this run or ahead of a restore
     */
    List<S> findNew(Set<String> known, boolean started);

    /** Whether the splits must be read in their order, and so by one reader. */
    default boolean isOrdered() {
      return false;
    }

    default void close() {}
  }

  /** What a checkpoint keeps. */
  public static final class State<S> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int formatVersion = StateVersion.current();
    private final boolean started;
    private final ArrayList<S> undealt;

    private State(boolean started, Collection<S> undealt) {
      this.started = started;
      this.undealt = new ArrayList<>(undealt);
    }
  }

  /** With {@code lookAgainAfter} zero, the splits found at the start are all. */
  public SplitAssigner(
      Context<S> context, @Nullable State<S> restored, Finder<S> finder, Duration lookAgainAfter) {
    this.context = context;
    this.finder = finder;
    this.lookAgainAfter = lookAgainAfter;
    if (restored != null) {
      StateVersion.check(restored.formatVersion);
      started = restored.started;
      keep(restored.undealt);
    }
  }

  @Override
  public void open() {}

  @Override
  public void run() {
    findAndDeal();
    if (lookAgainAfter.isZero()) {
      context.registeredReaders().forEach(context::signalNoMoreSplits);
      return;
    }
    timer =
        Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("gravitino-splits").build());
    long millis = lookAgainAfter.toMillis();
    timer.scheduleWithFixedDelay(this::lookAgain, millis, millis, TimeUnit.MILLISECONDS);
  }

  private void lookAgain() {
    try {
      findAndDeal();
    } catch (RuntimeException e) {
      LOG.warn("Could not look for new partitions, and will try again: {}", e.toString());
    }
  }

  private void findAndDeal() {
    List<S> found = finder.findNew(known, started);
    // The engine's lock: a checkpoint finds each split either here or with its reader.
    synchronized (context) {
      keep(found);
      started = true;
      Map<Integer, List<S>> hands = new HashMap<>();
      for (S split : undealt.values()) {
        hands.computeIfAbsent(nextReader, reader -> new ArrayList<>()).add(split);
        nextReader = finder.isOrdered() ? 0 : (nextReader + 1) % context.currentParallelism();
      }
      hands.forEach(
          (reader, splits) -> {
            context.assignSplit(reader, splits);
            splits.forEach(split -> undealt.remove(split.splitId()));
          });
    }
  }

  private void keep(List<S> splits) {
    for (S split : splits) {
      undealt.put(split.splitId(), split);
      known.add(split.splitId());
    }
  }

  /** The engine brings back a checkpoint's splits before it calls {@link #run}. */
  @Override
  public void addSplitsBack(List<S> splits, int reader) {
    synchronized (context) {
      keep(splits);
    }
  }

  @Override
  public State<S> snapshotState(long checkpointId) {
    synchronized (context) {
      return new State<>(started, undealt.values());
    }
  }

  @Override
  public int currentUnassignedSplitSize() {
    return undealt.size();
  }

  @Override
  public void handleSplitRequest(int reader) {}

  @Override
  public void registerReader(int reader) {}

  @Override
  public void notifyCheckpointComplete(long checkpointId) {}

  @Override
  public void close() {
    if (timer != null) {
      MoreExecutors.shutdownAndAwaitTermination(timer, 10, TimeUnit.SECONDS);
    }
    finder.close();
  }
}
