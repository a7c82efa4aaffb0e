package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Gravitino's generic lakehouse catalog, which keeps tables in its own store as they were sent. */
final class GenericProvider implements Provider {
  private final Map<String, Map<String, ObjectNode>> schemas = new ConcurrentHashMap<>();

  private Map<String, ObjectNode> tables(String schema) {
    return Optional.ofNullable(schemas.get(schema))
        .orElseThrow(() -> Rejection.missing("Schema", "Schema " + schema + " does not exist"));
  }

  @Override
  public List<String> listSchemas() {
    return List.copyOf(schemas.keySet());
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    tables(schema);
    return Json.object().put("name", schema);
  }

  @Override
  public void createSchema(ObjectNode request) {
    if (schemas.putIfAbsent(request.path("name").asText(), new ConcurrentHashMap<>()) != null) {
      throw Rejection.exists("Schema", "The schema already exists");
    }
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    return schemas.remove(schema) != null;
  }

  @Override
  public List<String> list(String schema) {
    return List.copyOf(tables(schema).keySet());
  }

  @Override
  public ObjectNode load(String schema, String name) {
    return Optional.ofNullable(schemas.getOrDefault(schema, Map.of()).get(name))
        .orElseThrow(() -> Rejection.missing("Table", "Table " + name + " does not exist"));
  }

  @Override
  public void create(String schema, ObjectNode request) {
    if (tables(schema).putIfAbsent(request.path("name").asText(), request) != null) {
      throw Rejection.exists("Table", "The table already exists");
    }
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    throw Rejection.unsupported("The stand-in does not alter generic tables");
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    return schemas.containsKey(schema) && tables(schema).remove(name) != null;
  }
}
