package io.seatunnelgravitino.e2e.kafka;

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
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** The suite's Kafka broker, which is the catalog {@code kafka} and starts on first use. */
public final class KafkaBroker {
  private static final Lazy<String> ADDRESS = new Lazy<>(KafkaBroker::start);

  private KafkaBroker() {}

  public static String address() {
    return ADDRESS.get();
  }

  /** Creates a topic through Gravitino and returns its name. */
  public static String newTopic(int partitions) {
    address();
    String name = Names.unique("topic");
    String request =
        """
        {"name": "%s", "properties": {"partition-count": "%d", "replication-factor": "1"}}
        """;
    Suite.gravitino()
        .call("POST", "/catalogs/kafka/schemas/default/topics", request.formatted(name, partitions))
        .ok();
    return name;
  }

  private static String start() throws IOException {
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
