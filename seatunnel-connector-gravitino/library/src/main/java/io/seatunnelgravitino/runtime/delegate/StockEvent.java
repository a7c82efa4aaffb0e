package io.seatunnelgravitino.runtime.delegate;

import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceEvent;

/**
 * A message between one table's stock reader and enumerator. Without content, it asks for a split.
 */
final class StockEvent implements SourceEvent {
  private static final long serialVersionUID = 1L;

  static final Serializer<SourceEvent> SERIALIZER = new DefaultSerializer<>();

  final String tableId;
  final StockState content;

  StockEvent(String tableId, StockState content) {
    this.tableId = tableId;
    this.content = content;
  }
}
