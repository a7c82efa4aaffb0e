package io.seatunnelgravitino.e2e.stream;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;

/**
 * A topic on the suite's Kafka broker, which is the catalog {@code kafka} and starts on first use.
 */
record Topic(String name, int partitions) {
  private static final Lazy<String> BROKER = new Lazy<>(Topic::startBroker);
  private static final Lazy<KafkaProducer<String, String>> PRODUCER =
      new Lazy<>(() -> producer(Map.of()));

  /** Creates a topic through Gravitino. */
  static Topic create(int partitions) {
    broker();
    Topic topic = new Topic(Names.unique("topic"), partitions);
    String request =
        """
        {"name": "%s", "properties": {"partition-count": "%d", "replication-factor": "1"}}
        """;
    Suite.gravitino()
        .call(
            "POST",
            "/catalogs/kafka/schemas/default/topics",
            request.formatted(topic.name, partitions))
        .ok();
    return topic;
  }

  static String broker() {
    return BROKER.get();
  }

  static Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", broker()));
  }

  static KafkaProducer<String, String> producer(Map<String, Object> more) {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("bootstrap.servers", broker());
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  String id() {
    return "kafka.default." + name;
  }

  /**
   * Sends the messages to the partitions in turn, with single quotes made double. Null is a
   * tombstone.
   */
  Topic send(String... messages) {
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
  List<String> messages() {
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

  private static String startBroker() throws IOException {
    Path folder = Build.newDirectory("kafka");
    String address = Loopback.HOST + ":" + Loopback.freePort();
    String controller = Loopback.HOST + ":" + Loopback.freePort();
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", "1");
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("log.dirs", folder.resolve("data").toString());
    settings.put("auto.create.topics.enable", "false");
    settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
    for (String internal : List.of("offsets.topic", "transaction.state.log")) {
      settings.put(internal + ".replication.factor", "1");
      settings.put(internal + ".num.partitions", "1");
    }
    settings.put("transaction.state.log.min.isr", "1");
    Path file = folder.resolve("server.properties");
    try (Writer out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    StorageTool.execute(
        new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()},
        new PrintStream(OutputStream.nullOutputStream()));
    new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM).startup();
    Suite.gravitino()
        .createCatalog("kafka", "messaging", "kafka", Map.of("bootstrap.servers", address));
    return address;
  }
}
