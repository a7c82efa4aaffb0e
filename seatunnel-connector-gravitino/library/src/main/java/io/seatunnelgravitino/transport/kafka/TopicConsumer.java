package io.seatunnelgravitino.transport.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What we ask of Kafka's consumer. It serves one thread at a time. */
public interface TopicConsumer extends AutoCloseable {
  /** Empty if there is no such topic. */
  List<Partition> partitionsOf(String topic);

  Map<Partition, Long> firstOffsets(Collection<Partition> partitions);

  Map<Partition, Long> endOffsets(Collection<Partition> partitions);

  /** Lacks the partitions with no message from that time on. */
  Map<Partition, Long> offsetsAt(Collection<Partition> partitions, long epochMillis);

  /** Lacks the partitions that the group has not read. */
  Map<Partition, Long> groupOffsets(Collection<Partition> partitions);

  /** Reads this partition as well. */
  void readFrom(Partition partition, long offset);

  void stopReading(Partition partition);

  List<Message> poll(Duration wait);

  /** Where the next poll goes on. Markers of transactions put it past the last message. */
  long position(Partition partition);

  void commit(Map<Partition, Long> offsets);

  @Override
  void close();
}
