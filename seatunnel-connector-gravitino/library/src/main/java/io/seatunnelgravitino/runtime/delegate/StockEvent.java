package io.seatunnelgravitino.runtime.delegate;

import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.common.utils.SerializationUtils;

/**
 * A message between a stock reader and its enumerator, as bytes: the engine cannot see its class.
 */
final class StockEvent implements SourceEvent {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  StockEvent(SourceEvent event) {
    bytes = SerializationUtils.serialize(event);
  }

  SourceEvent open(StockConnector connector) {
    return SerializationUtils.deserialize(bytes, connector.classLoader());
  }
}
