package io.seatunnelgravitino.transport.kafka;

import org.jspecify.annotations.Nullable;

/** What we ask of Kafka's producer. Each call throws if an earlier message was not delivered. */
public interface TopicProducer extends AutoCloseable {
  void send(String topic, byte @Nullable [] key, byte[] value);

  /** Returns when the brokers hold every message sent. */
  void flush();

  @Override
  void close();
}
