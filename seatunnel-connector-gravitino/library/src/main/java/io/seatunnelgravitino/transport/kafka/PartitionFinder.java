package io.seatunnelgravitino.transport.kafka;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.source.SplitAssigner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the topics' partitions. One that appears later is read from its beginning, whatever the
 * start mode.
 */
final class PartitionFinder implements SplitAssigner.Finder<PartitionSplit> {
  private final Topics topics;
  private final StartMode start;
  private final boolean streaming;

  /** Asked for nothing else, since a consumer that has used a topic answers from its cache. */
  private @Nullable TopicConsumer lister;

  PartitionFinder(Topics topics, StartMode start, boolean streaming) {
    this.topics = topics;
    this.start = start;
    this.streaming = streaming;
  }

  @Override
  public synchronized List<PartitionSplit> findNew(Set<String> known, boolean started) {
    List<Partition> all = partitions();
    List<Partition> added = new ArrayList<>(all);
    added.removeIf(partition -> known.contains(partition.toString()));
    if (added.isEmpty()) {
      return Collections.emptyList();
    }
    try (TopicConsumer kafka = KafkaClients.consumer(topics.clientSettings())) {
      Map<Partition, Long> starts = started ? kafka.firstOffsets(added) : start.offsets(kafka, all);
      Map<Partition, Long> ends = streaming ? Collections.emptyMap() : kafka.endOffsets(added);
      return added.stream()
          .map(
              p ->
                  new PartitionSplit(
                      p, requireNonNull(starts.get(p)), ends.getOrDefault(p, Long.MAX_VALUE)))
          .collect(Collectors.toList());
    }
  }

  private List<Partition> partitions() {
    if (lister == null) {
      lister = KafkaClients.consumer(topics.clientSettings());
    }
    List<Partition> all = new ArrayList<>();
    for (String topic : topics.names) {
      if (!all.addAll(lister.partitionsOf(topic))) {
        throw new ConnectorException(
            ErrorCode.TRANSPORT_ERROR, "Kafka has no topic " + topic + ".");
      }
    }
    all.sort(Comparator.comparing(Partition::toString));
    return all;
  }

  @Override
  public synchronized void close() {
    if (lister != null) {
      lister.close();
      lister = null;
    }
  }
}
