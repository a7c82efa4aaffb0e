package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;

/** A Kafka catalog: one schema, {@code default}, that holds the broker's topics. */
final class KafkaProvider implements Provider {
  private static final String ONLY_SCHEMA = "default";

  private final Map<String, Object> settings;

  KafkaProvider(Map<String, String> properties) {
    settings = Map.of("bootstrap.servers", properties.getOrDefault("bootstrap.servers", ""));
  }

  @Override
  public String objectKind() {
    return "topic";
  }

  @Override
  public List<String> listSchemas() {
    return List.of(ONLY_SCHEMA);
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    if (!schema.equals(ONLY_SCHEMA)) {
      throw Rejection.missing("Schema", "Schema " + schema + " does not exist");
    }
    return Json.object().put("name", schema);
  }

  @Override
  public void createSchema(ObjectNode request) {
    throw Rejection.unsupported("Kafka catalog does not support schema creation");
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    throw Rejection.unsupported("Kafka catalog does not support schema deletion");
  }

  @Override
  public List<String> list(String schema) throws Exception {
    loadSchema(schema);
    return List.copyOf(ask(admin -> admin.listTopics().names()));
  }

  @Override
  public ObjectNode load(String schema, String name) throws Exception {
    if (!list(schema).contains(name)) {
      throw Rejection.missing("Topic", "Topic " + name + " does not exist");
    }
    return Json.object().put("name", name);
  }

  @Override
  public void create(String schema, ObjectNode request) throws Exception {
    String name = request.path("name").asText();
    if (list(schema).contains(name)) {
      throw Rejection.exists("Topic", "Topic " + name + " already exists");
    }
    int partitions = request.at("/properties/partition-count").asInt(1);
    ask(admin -> admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all());
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    throw Rejection.unsupported("The stand-in does not alter topics");
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    throw Rejection.unsupported("The stand-in does not drop topics");
  }

  private <T> T ask(Function<Admin, KafkaFuture<T>> request) throws Exception {
    try (Admin admin = Admin.create(settings)) {
      return request.apply(admin).get();
    }
  }
}
