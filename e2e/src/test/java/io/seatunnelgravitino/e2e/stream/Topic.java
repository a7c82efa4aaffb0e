package io.seatunnelgravitino.e2e.stream;

import io.seatunnelgravitino.e2e.kafka.KafkaBroker;
import io.seatunnelgravitino.e2e.support.Lazy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic on the suite's Kafka broker. */
public record Topic(String name, int partitions) {
  private static final Lazy<KafkaProducer<String, String>> PRODUCER =
      new Lazy<>(() -> producer(Map.of()));

  /** Creates a topic through Gravitino. */
  public static Topic create(int partitions) {
    return new Topic(KafkaBroker.newTopic(partitions), partitions);
  }

  static String broker() {
    return KafkaBroker.address();
  }

  static Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", broker()));
  }

  static KafkaProducer<String, String> producer(Map<String, Object> more) {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("bootstrap.servers", broker());
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  public String id() {
    return "kafka.default." + name;
  }

  /**
   * Sends the messages to the partitions in turn, with single quotes made double. Null is a
   * tombstone.
   */
  public Topic send(String... messages) {
    for (int i = 0; i < messages.length; i++) {
      sendTo(i % partitions, messages[i]);
    }
    return flush();
  }

  Topic sendTo(int partition, String message) {
    PRODUCER
        .get()
        .send(
            new ProducerRecord<>(
                name, partition, "k", message == null ? null : message.replace('\'', '"')));
    return this;
  }

  Topic flush() {
    PRODUCER.get().flush();
    return this;
  }

  /** Every message so far, as its key, a space and its value. */
  public List<String> messages() {
    List<TopicPartition> all =
        IntStream.range(0, partitions).mapToObj(i -> new TopicPartition(name, i)).toList();
    try (var consumer =
        new KafkaConsumer<>(
            Map.<String, Object>of("bootstrap.servers", broker()),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(all);
      consumer.seekToBeginning(all);
      Map<TopicPartition, Long> ends = consumer.endOffsets(all);
      List<String> messages = new ArrayList<>();
      while (all.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(100))) {
          messages.add(message.key() + " " + message.value());
        }
      }
      return messages;
    }
  }
}
