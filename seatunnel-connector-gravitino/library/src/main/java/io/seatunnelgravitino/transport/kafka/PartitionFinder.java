package io.seatunnelgravitino.transport.kafka;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the topics' partitions. One that appears later is read from its beginning, whatever the
 * start mode.
 */
final class PartitionFinder implements SplitFinder {
  private final Topics topics;
  private final StartMode start;
  private final boolean unbounded;
  private final Duration discoveryInterval;

  /** Asked for nothing else, since a consumer that has used a topic answers from its cache. */
  private @Nullable TopicConsumer lister;

  PartitionFinder(Topics topics, StartMode start, boolean unbounded, Duration discoveryInterval) {
    this.topics = topics;
    this.start = start;
    this.unbounded = unbounded;
    this.discoveryInterval = discoveryInterval;
  }

  @Override
  public List<Split> find(List<SourceTable> tables, int readers) {
    return splits(partitions(), start::offsets);
  }

  @Override
  public List<Split> discover(Set<String> knownIds) {
    List<Partition> added = partitions();
    added.removeIf(partition -> knownIds.contains(partition.toString()));
    return added.isEmpty() ? ImmutableList.of() : splits(added, TopicConsumer::firstOffsets);
  }

  @Override
  public Duration discoveryInterval() {
    return discoveryInterval;
  }

  private List<Split> splits(
      List<Partition> partitions,
      BiFunction<TopicConsumer, List<Partition>, Map<Partition, Long>> offsets) {
    try (TopicConsumer kafka = KafkaClients.consumer(topics.clientSettings())) {
      Map<Partition, Long> starts = offsets.apply(kafka, partitions);
      Map<Partition, Long> ends = unbounded ? ImmutableMap.of() : kafka.endOffsets(partitions);
      List<Split> splits = new ArrayList<>();
      for (Partition partition : partitions) {
        ObjectNode position =
            Json.object()
                .put(TopicSource.NEXT, starts.get(partition))
                .put(TopicSource.END, ends.getOrDefault(partition, Long.MAX_VALUE));
        splits.add(new Split(partition.toString(), "", position));
      }
      return splits;
    }
  }

  private synchronized List<Partition> partitions() {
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
