package io.seatunnelgravitino.transport;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.TableId;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a source or sink block says about rows that are not in its table. Exactly one place is set.
 */
public final class TransportOptions {
  final @Nullable TableId topic;
  final @Nullable TableId fileset;
  final @Nullable String connector;
  final @Nullable String format;

  /** The {@code options} block as it was typed, which a stock connector gets unchanged. */
  final Map<String, Object> block;

  public TransportOptions(
      @Nullable TableId topic,
      @Nullable TableId fileset,
      @Nullable String connector,
      @Nullable String format,
      Map<String, Object> block) {
    if (Stream.of(topic, fileset, connector).filter(Objects::nonNull).count() != 1) {
      throw ConnectorException.badOption("give only one of topic, fileset and connector.");
    }
    this.topic = topic;
    this.fileset = fileset;
    this.connector = connector;
    this.format = format;
    this.block = block;
  }
}
