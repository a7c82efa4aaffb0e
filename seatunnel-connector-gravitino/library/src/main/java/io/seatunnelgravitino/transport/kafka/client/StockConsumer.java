package io.seatunnelgravitino.transport.kafka.client;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.transport.kafka.Message;
import io.seatunnelgravitino.transport.kafka.Partition;
import io.seatunnelgravitino.transport.kafka.TopicConsumer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Loaded beside the stock Kafka connector, whose client library it uses. */
public final class StockConsumer implements TopicConsumer {
  private static final Duration BRIEF = Duration.ofSeconds(5);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final String brokers;

  public StockConsumer(Map<String, Object> settings) {
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    brokers = String.valueOf(settings.get("bootstrap.servers"));
  }

  @Override
  public List<Partition> partitionsOf(String topic) {
    List<Partition> partitions = new ArrayList<>();
    ask(() -> Optional.ofNullable(consumer.partitionsFor(topic)))
        .ifPresent(all -> all.forEach(p -> partitions.add(new Partition(topic, p.partition()))));
    return partitions;
  }

  @Override
  public Map<Partition, Long> firstOffsets(Collection<Partition> partitions) {
    return ours(ask(() -> consumer.beginningOffsets(theirs(partitions))), offset -> offset);
  }

  @Override
  public Map<Partition, Long> endOffsets(Collection<Partition> partitions) {
    return ours(ask(() -> consumer.endOffsets(theirs(partitions))), offset -> offset);
  }

  @Override
  public Map<Partition, Long> offsetsAt(Collection<Partition> partitions, long epochMillis) {
    Map<TopicPartition, Long> times = new HashMap<>();
    theirs(partitions).forEach(partition -> times.put(partition, epochMillis));
    return ours(ask(() -> consumer.offsetsForTimes(times)), found -> found.offset());
  }

  @Override
  public Map<Partition, Long> groupOffsets(Collection<Partition> partitions) {
    return ours(ask(() -> consumer.committed(theirs(partitions))), OffsetAndMetadata::offset);
  }

  @Override
  public void readFrom(Partition partition, long offset) {
    Set<TopicPartition> all = new HashSet<>(consumer.assignment());
    all.add(theirs(partition));
    consumer.assign(all);
    consumer.seek(theirs(partition), offset);
  }

  @Override
  public void stopReading(Partition partition) {
    consumer.pause(Collections.singleton(theirs(partition)));
  }

  @Override
  public List<Message> poll(Duration wait) {
    ConsumerRecords<byte[], byte[]> records = ask(() -> consumer.poll(wait));
    List<Message> messages = new ArrayList<>(records.count());
    for (TopicPartition theirs : records.partitions()) {
      Partition partition = ours(theirs);
      for (ConsumerRecord<byte[], byte[]> record : records.records(theirs)) {
        messages.add(new Message(partition, record.offset(), record.value()));
      }
    }
    return messages;
  }

  @Override
  public long position(Partition partition) {
    return ask(() -> consumer.position(theirs(partition)));
  }

  @Override
  public void commit(Map<Partition, Long> offsets) {
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    offsets.forEach((partition, at) -> commits.put(theirs(partition), new OffsetAndMetadata(at)));
    consumer.commitSync(commits, BRIEF);
  }

  @Override
  public void close() {
    // The engine stops a task by interrupting it, and Kafka would not close cleanly then.
    boolean interrupted = Thread.interrupted();
    try {
      consumer.close(BRIEF);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <T> T ask(Supplier<T> request) {
    try {
      return request.get();
    } catch (OffsetOutOfRangeException e) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "Kafka no longer holds the offsets "
              + e.offsetOutOfRangePartitions()
              + ", so messages would be lost. To go on without them, set"
              + " options { kafka.config { auto.offset.reset = earliest } }",
          e);
    } catch (KafkaException e) {
      throw new ConnectorException(
          ErrorCode.TRANSPORT_ERROR, "Kafka at " + brokers + ": " + e.getMessage(), e);
    }
  }

  private static <V> Map<Partition, Long> ours(
      Map<TopicPartition, V> answers, Function<V, Long> offset) {
    Map<Partition, Long> offsets = new HashMap<>();
    answers.forEach(
        (partition, answer) -> {
          if (answer != null) {
            offsets.put(ours(partition), offset.apply(answer));
          }
        });
    return offsets;
  }

  private static Partition ours(TopicPartition partition) {
    return new Partition(partition.topic(), partition.partition());
  }

  private static TopicPartition theirs(Partition partition) {
    return new TopicPartition(partition.topic, partition.number);
  }

  private static Set<TopicPartition> theirs(Collection<Partition> partitions) {
    return partitions.stream().map(StockConsumer::theirs).collect(Collectors.toSet());
  }
}
