package io.seatunnelgravitino.runtime.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimaps;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Assigns splits to the readers. It keeps none that it has assigned: after a restore, the readers
 * bring theirs back with the positions that they had reached.
 *
 * <p>The engine holds the context's monitor while it takes a checkpoint. Splits move only under
 * that monitor, so a checkpoint finds each either here or with its reader.
 */
final class SplitEnumerator implements SourceSplitEnumerator<Split, byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(SplitEnumerator.class);

  /** Among the planned tables: the whole source, whichever table gives it its schema. */
  private static final String WHOLE_SOURCE = "*";

  private final Context<Split> context;
  private final List<SourceTable> tables;
  private final SplitFinder finder;
  private final boolean unbounded;

  /** The tables whose splits have been found. To find them again would repeat their rows. */
  private final Set<String> planned = new LinkedHashSet<>();

  /** By id: on a restore, SeaTunnel 2.3.13 brings a reader's splits back several times. */
  private final Map<String, Split> unassigned = new LinkedHashMap<>();

  private final Set<String> knownIds = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> formerReaders = new HashMap<>();
  private int nextReader;
  private volatile @Nullable ScheduledExecutorService discovery;

  SplitEnumerator(
      Context<Split> context,
      List<SourceTable> tables,
      SplitFinder finder,
      boolean unbounded,
      JsonNode state) {
    this.context = context;
    this.tables = tables;
    this.finder = finder;
    this.unbounded = unbounded;
    planned.addAll(Json.map(state.path("planned"), JsonNode::asText));
    keep(Json.map(state.path("unassigned"), Split::fromJson));
  }

  private static String key(SourceTable table) {
    return table.holdsRows() ? table.id().toString() : WHOLE_SOURCE;
  }

  @Override
  public void run() throws IOException {
    synchronized (context) {
      if (unassigned.values().stream().anyMatch(Split::isStartOver)) {
        LOG.info("The source starts over, as its snapshot ended with the job's last attempt");
        planned.clear();
        unassigned.clear();
        formerReaders.clear();
      }
      unassigned.replaceAll((id, split) -> finder.resume(split));
    }
    List<SourceTable> fresh = new ArrayList<>(tables);
    fresh.removeIf(table -> planned.contains(WHOLE_SOURCE) || planned.contains(key(table)));
    List<Split> found =
        !fresh.isEmpty() ? find(fresh) : unbounded ? finder.discover(knownIds) : ImmutableList.of();
    synchronized (context) {
      fresh.forEach(table -> planned.add(key(table)));
      assign(found);
    }
    finder.assigned();
    long millis = finder.discoveryInterval().toMillis();
    if (!unbounded) {
      context.registeredReaders().forEach(context::signalNoMoreSplits);
    } else if (millis > 0) {
      ScheduledExecutorService timer =
          Executors.newSingleThreadScheduledExecutor(
              new ThreadFactoryBuilder().setDaemon(true).setNameFormat("gravitino-splits").build());
      discovery = timer;
      timer.scheduleWithFixedDelay(this::discover, millis, millis, TimeUnit.MILLISECONDS);
    }
  }

  private List<Split> find(List<SourceTable> fresh) throws IOException {
    int readers = context.currentParallelism();
    return planned.isEmpty() ? finder.find(fresh, readers) : finder.findAdded(fresh, readers);
  }

  private void discover() {
    try {
      assign(finder.discover(knownIds));
    } catch (RuntimeException e) {
      LOG.warn("Could not look for new splits, and will try again: {}", e.toString());
    }
  }

  private void assign(List<Split> found) {
    synchronized (context) {
      keep(found);
      Map<Integer, List<Split>> byReader = new HashMap<>();
      for (Collection<Split> ofTable :
          Multimaps.index(unassigned.values(), Split::table).asMap().values()) {
        share(new ArrayList<>(ofTable), byReader);
      }
      byReader.forEach(
          (reader, splits) -> {
            context.assignSplit(reader, splits);
            splits.forEach(split -> unassigned.remove(split.splitId()));
          });
    }
  }

  /**
   * Each reader gets a run of a table's splits, and a later reader a later run. So a sink can tell
   * the order of the rows from the reader that they came by.
   */
  private void share(List<Split> splits, Map<Integer, List<Split>> byReader) {
    int all = finder.needsOneReader() ? 1 : context.currentParallelism();
    int readers = Math.min(all, splits.size());
    int first = Math.min(nextReader, all - readers);
    for (int i = 0; i < splits.size(); i++) {
      int reader =
          formerReaders.getOrDefault(
              splits.get(i).splitId(), first + (int) ((long) i * readers / splits.size()));
      byReader
          .computeIfAbsent(Math.min(reader, all - 1), key -> new ArrayList<>())
          .add(splits.get(i));
    }
    nextReader = (first + readers) % all;
  }

  private void keep(List<Split> splits) {
    synchronized (context) {
      splits.forEach(split -> unassigned.put(split.splitId(), split));
      knownIds.addAll(unassigned.keySet());
    }
  }

  /** The engine brings back a checkpoint's splits before it calls {@link #run}. */
  @Override
  public void addSplitsBack(List<Split> splits, int reader) {
    synchronized (context) {
      keep(splits);
      if (!unbounded) {
        splits.forEach(split -> formerReaders.putIfAbsent(split.splitId(), reader));
      }
    }
  }

  @Override
  public byte[] snapshotState(long checkpointId) {
    ObjectNode state = Json.object();
    synchronized (context) {
      planned.forEach(state.putArray("planned")::add);
      state
          .putArray("unassigned")
          .addAll(Collections2.transform(unassigned.values(), Split::toJson));
    }
    return Checkpoints.write(state);
  }

  @Override
  public int currentUnassignedSplitSize() {
    return unassigned.size();
  }

  @Override
  public void open() {}

  @Override
  public void handleSplitRequest(int reader) {}

  @Override
  public void registerReader(int reader) {}

  @Override
  public void notifyCheckpointComplete(long checkpointId) {}

  @Override
  public void close() {
    ScheduledExecutorService timer = discovery;
    if (timer != null) {
      MoreExecutors.shutdownAndAwaitTermination(timer, 10, TimeUnit.SECONDS);
    }
    finder.close();
  }
}
