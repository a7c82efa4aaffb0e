package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.delegate.StockOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** Topics on one cluster, and how to reach it. It travels with the job. */
public final class Topics implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final List<String> OPTIONS =
      ImmutableList.of("topic", "bootstrap.servers", "kafka.config");

  final ImmutableList<String> names;
  private final StockOptions derived;
  private final FlatOptions options;

  /** The job's options win over the client settings that are derived from Gravitino. */
  public Topics(List<String> names, StockOptions derived, FlatOptions options) {
    this.names = ImmutableList.copyOf(names);
    this.derived = derived;
    this.options = options;
  }

  Map<String, String> clientSettings() {
    Map<String, String> settings = new FlatOptions(derived.get()).asMap();
    settings.putAll(options.under("kafka.config").asMap());
    options
        .text("bootstrap.servers")
        .ifPresent(brokers -> settings.put("bootstrap.servers", brokers));
    options.text("consumer.group").ifPresent(group -> settings.put("group.id", group));
    return settings;
  }

  boolean hasGroup() {
    return options.keys().contains("consumer.group")
        || options.keys().contains("kafka.config.group.id");
  }

  @Override
  public String toString() {
    return "topic " + String.join(", ", names);
  }
}
