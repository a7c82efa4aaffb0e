package io.seatunnelgravitino.transport.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.StateVersion;
import io.seatunnelgravitino.runtime.zeta.RowOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads its partitions with one consumer, which only the polling thread touches. */
final class TopicReader implements SourceReader<SeaTunnelRow, PartitionSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
  private static final Duration POLL = Duration.ofMillis(100);

  private final TopicSource source;
  private final Context context;

  private final Queue<PartitionSplit> arrived = new ConcurrentLinkedQueue<>();

  /** Changed only under the checkpoint lock. */
  private final Map<Partition, PartitionSplit> progress = new HashMap<>();

  private final ConcurrentNavigableMap<Long, Map<Partition, Long>> offsetsByCheckpoint =
      new ConcurrentSkipListMap<>();
  private final AtomicReference<Map<Partition, Long>> offsetsToCommit = new AtomicReference<>();
  private volatile boolean noMorePartitions;
  private @Nullable TopicConsumer consumer;
  private @Nullable BatchDecoder decoder;

  TopicReader(TopicSource source, Context context) {
    this.source = source;
    this.context = context;
  }

  @Override
  public void open() {
    decoder = new BatchDecoder(source, source.watchSchema(), context.getMetricsContext());
    consumer = KafkaClients.consumer(source.topics.clientSettings());
  }

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) throws InterruptedException {
    TopicConsumer kafka = requireNonNull(consumer);
    boolean last = noMorePartitions;
    synchronized (output.getCheckpointLock()) {
      for (PartitionSplit split = arrived.poll(); split != null; split = arrived.poll()) {
        start(kafka, split);
      }
    }
    commitOffsets(kafka);
    if (progress.values().stream().allMatch(split -> split.next >= split.end)) {
      if (last && context.getBoundedness() == Boundedness.BOUNDED) {
        context.signalNoMoreElement();
      }
      return;
    }
    List<Message> messages = kafka.poll(POLL);
    messages.removeIf(
        message -> message.offset >= requireNonNull(progress.get(message.partition)).end);
    BatchDecoder.Batch batch = requireNonNull(decoder).decode(messages, kafka, progress.keySet());
    Map<Partition, PartitionSplit> reached = reached(kafka);
    synchronized (output.getCheckpointLock()) {
      batch.emit(new RowOutput(source.records.table, context, output));
      progress.putAll(reached);
    }
  }

  private void start(TopicConsumer kafka, PartitionSplit split) {
    StateVersion.check(split.formatVersion);
    if (!source.topics.names.contains(split.partition.topic)) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "it was reading topic " + split.partition.topic + ", which the job no longer names.");
    }
    progress.put(split.partition, split);
    if (split.next < split.end) {
      kafka.readFrom(split.partition, split.next);
    }
  }

  private Map<Partition, PartitionSplit> reached(TopicConsumer kafka) {
    Map<Partition, PartitionSplit> reached = new HashMap<>();
    for (PartitionSplit split : progress.values()) {
      if (split.next < split.end) {
        long next = Math.min(kafka.position(split.partition), split.end);
        reached.put(split.partition, new PartitionSplit(split.partition, next, split.end));
        if (next == split.end) {
          kafka.stopReading(split.partition);
        }
      }
    }
    return reached;
  }

  @Override
  public List<PartitionSplit> snapshotState(long checkpointId) {
    if (source.commitsOffsets && !progress.isEmpty()) {
      offsetsByCheckpoint.put(
          checkpointId, new HashMap<>(Maps.transformValues(progress, split -> split.next)));
    }
    List<PartitionSplit> state = new ArrayList<>(progress.values());
    state.addAll(arrived);
    return state;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    Map<Partition, Long> offsets = offsetsByCheckpoint.get(checkpointId);
    if (offsets != null) {
      offsetsToCommit.set(offsets);
    }
    offsetsByCheckpoint.headMap(checkpointId, true).clear();
  }

  /** A failure costs no row: the checkpoint has the offsets, and the next one commits again. */
  private void commitOffsets(TopicConsumer kafka) {
    Map<Partition, Long> offsets = offsetsToCommit.getAndSet(null);
    try {
      if (offsets != null) {
        kafka.commit(offsets);
      }
    } catch (RuntimeException e) {
      LOG.warn("Could not tell the consumer group of the offsets {}: {}", offsets, e.toString());
    }
  }

  @Override
  public void addSplits(List<PartitionSplit> splits) {
    arrived.addAll(splits);
  }

  @Override
  public void handleNoMoreSplits() {
    noMorePartitions = true;
  }

  @Override
  public void close() {
    if (decoder != null) {
      decoder.close();
    }
    if (consumer != null) {
      try (TopicConsumer kafka = consumer) {
        consumer = null;
        commitOffsets(kafka);
      }
    }
  }
}
