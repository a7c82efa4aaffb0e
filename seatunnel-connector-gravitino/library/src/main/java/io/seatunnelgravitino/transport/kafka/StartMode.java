package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.runtime.FlatOptions;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Where a new job starts in each partition, by the stock connector's {@code start_mode} options.
 */
public final class StartMode implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final List<String> OPTIONS =
      ImmutableList.of("start_mode", "start_mode.timestamp", "start_mode.offsets");

  private static final List<String> MODES =
      ImmutableList.of("earliest", "latest", "group_offsets", "timestamp", "specific_offsets");

  private final String mode;
  private final long timestamp;
  private final HashMap<String, Long> offsets = new HashMap<>();

  /** By default a job goes on where its group left off, and without a group reads everything. */
  public StartMode(FlatOptions options, boolean hasGroup) {
    mode =
        options
            .text("start_mode")
            .orElse(hasGroup ? "group_offsets" : "earliest")
            .toLowerCase(Locale.ROOT);
    if (!MODES.contains(mode)) {
      throw ConnectorException.badOption(
          "options.start_mode = " + mode + " is none of " + MODES + ".");
    }
    timestamp = options.number("start_mode.timestamp").orElse(-1L);
    FlatOptions given = options.under("start_mode.offsets");
    given.keys().forEach(key -> offsets.put(key, given.number(key).get()));
    if (mode.equals("group_offsets") && !hasGroup) {
      throw ConnectorException.badOption(
          "start_mode = group_offsets needs options.consumer.group.");
    }
    if (mode.equals("timestamp") == (timestamp < 0)) {
      throw ConnectorException.badOption(
          "start_mode = timestamp and start_mode.timestamp go together.");
    }
    if (mode.equals("specific_offsets") == offsets.isEmpty()) {
      throw ConnectorException.badOption(
          "start_mode = specific_offsets and start_mode.offsets go together.");
    }
  }

  /** A partition that the mode says nothing about is read from its beginning. */
  Map<Partition, Long> offsets(TopicConsumer kafka, List<Partition> partitions) {
    boolean fromEnd = mode.equals("latest") || mode.equals("timestamp");
    Map<Partition, Long> found =
        fromEnd ? kafka.endOffsets(partitions) : kafka.firstOffsets(partitions);
    if (mode.equals("timestamp")) {
      found.putAll(kafka.offsetsAt(partitions, timestamp));
    } else if (mode.equals("group_offsets")) {
      found.putAll(kafka.groupOffsets(partitions));
    }
    Map<String, Partition> byName = Maps.uniqueIndex(partitions, Partition::toString);
    offsets.forEach(
        (name, offset) -> {
          if (!byName.containsKey(name)) {
            throw ConnectorException.badOption(
                "start_mode.offsets names " + name + ", which is none of " + partitions + ".");
          }
          found.put(byName.get(name), offset);
        });
    return found;
  }
}
