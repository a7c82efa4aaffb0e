package io.seatunnelgravitino.transport.kafka;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads its partitions with one consumer, which only the polling thread touches. A partition stays
 * among the splits once it is read to its end, so that its group still hears of that offset.
 */
final class TopicReader implements SplitReader {
  private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
  private static final Duration POLL = Duration.ofMillis(100);

  private final TopicSource source;
  private final BatchDecoder decoder;
  private final TopicConsumer kafka;

  /** The end offset of each partition that is still being read. */
  private final Map<Partition, Long> ends = new HashMap<>();

  private final Set<String> started = new HashSet<>();
  private final AtomicReference<List<Split>> toCommit = new AtomicReference<>();

  /** What the last fetch brought, and the offsets that follow it, by split. */
  private BatchDecoder.@Nullable Batch fetched;

  private final Map<String, Long> reached = new HashMap<>();

  TopicReader(TopicSource source, BatchDecoder decoder) {
    this.source = source;
    this.decoder = decoder;
    this.kafka = KafkaClients.consumer(source.topics.clientSettings());
  }

  @Override
  public void fetch(Collection<Split> splits, RowOutput output) throws InterruptedException {
    decoder.followSchema(output);
    commitOffsets();
    splits.stream().filter(split -> started.add(split.splitId())).forEach(this::start);
    if (fetched != null || ends.isEmpty()) {
      return;
    }
    List<Message> messages = kafka.poll(POLL);
    messages.removeIf(message -> message.offset >= requireNonNull(ends.get(message.partition)));
    fetched = decoder.decode(messages, kafka, ends.keySet());
    for (Partition partition : new ArrayList<>(ends.keySet())) {
      long end = requireNonNull(ends.get(partition));
      long next = Math.min(kafka.position(partition), end);
      reached.put(partition.toString(), next);
      if (next == end) {
        kafka.stopReading(partition);
        ends.remove(partition);
      }
    }
  }

  private void start(Split split) {
    Partition partition = Partition.parse(split.splitId());
    if (!source.topics.names.contains(partition.topic)) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "it was reading topic " + partition.topic + ", which the job no longer names.");
    }
    if (!isFinished(split)) {
      ends.put(partition, split.position(TopicSource.END).asLong());
      kafka.readFrom(partition, split.position(TopicSource.NEXT).asLong());
    }
  }

  private static boolean isFinished(Split split) {
    return split.position(TopicSource.NEXT).asLong() >= split.position(TopicSource.END).asLong();
  }

  @Override
  public boolean read(Deque<Split> splits, RowOutput output) {
    if (fetched != null) {
      fetched.emit(output);
      fetched = null;
      for (int left = splits.size(); left > 0; left--) {
        Split split = splits.remove();
        Long next = reached.remove(split.splitId());
        splits.add(next == null ? split : split.advance(TopicSource.NEXT, next));
      }
    }
    return false;
  }

  @Override
  public boolean isExhausted(Collection<Split> splits) {
    return splits.stream().allMatch(TopicReader::isFinished);
  }

  @Override
  public boolean acknowledges() {
    return source.commitsOffsets;
  }

  @Override
  public void delivered(List<Split> splits) {
    if (!splits.isEmpty()) {
      toCommit.set(splits);
    }
  }

  /** A failure costs no row: the checkpoint has the offsets, and the next one commits again. */
  private void commitOffsets() {
    List<Split> splits = toCommit.getAndSet(null);
    if (splits == null) {
      return;
    }
    Map<Partition, Long> offsets = new HashMap<>();
    splits.forEach(
        split ->
            offsets.put(
                Partition.parse(split.splitId()), split.position(TopicSource.NEXT).asLong()));
    try {
      kafka.commit(offsets);
    } catch (RuntimeException e) {
      LOG.warn("Could not tell the consumer group of the offsets {}: {}", offsets, e.toString());
    }
  }

  @Override
  public void close() {
    try {
      decoder.close();
      commitOffsets();
    } finally {
      kafka.close();
    }
  }
}
