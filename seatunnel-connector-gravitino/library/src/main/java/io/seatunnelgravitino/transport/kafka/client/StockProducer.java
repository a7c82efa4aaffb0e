package io.seatunnelgravitino.transport.kafka.client;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.transport.kafka.TopicProducer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Loaded beside the stock Kafka connector, whose client library it uses. */
public final class StockProducer implements TopicProducer {
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<ConnectorException> firstFailure = new AtomicReference<>();

  public StockProducer(Map<String, Object> settings) {
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public void send(String topic, byte @Nullable [] key, byte[] value) {
    producer.send(
        new ProducerRecord<>(topic, key, value),
        (place, failure) -> {
          if (failure != null) {
            firstFailure.compareAndSet(
                null,
                new ConnectorException(
                    ErrorCode.TRANSPORT_ERROR,
                    "topic " + topic + " did not take a message: " + failure.getMessage(),
                    failure));
          }
        });
    throwFailure();
  }

  @Override
  public void flush() {
    producer.flush();
    throwFailure();
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(30));
    throwFailure();
  }

  private void throwFailure() {
    ConnectorException failure = firstFailure.get();
    if (failure != null) {
      throw failure;
    }
  }
}
