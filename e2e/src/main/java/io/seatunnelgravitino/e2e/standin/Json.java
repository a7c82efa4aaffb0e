package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Builds the stand-in's JSON. */
public final class Json {
  public static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode text(String text) {
    return MAPPER.getNodeFactory().textNode(text);
  }

  /** The entries of a JSON object of strings; none for a missing node. */
  public static Map<String, String> strings(JsonNode object) {
    Map<String, String> strings = new LinkedHashMap<>();
    object.properties().forEach(entry -> strings.put(entry.getKey(), entry.getValue().asText()));
    return strings;
  }

  /** Adds the fields that Gravitino always sends for a table. */
  static ObjectNode completeTable(ObjectNode table) {
    table.withObjectProperty("properties");
    List.of("columns", "sortOrders", "partitioning", "indexes").forEach(table::withArrayProperty);
    if (!table.hasNonNull("distribution")) {
      table.putObject("distribution").put("strategy", "none").put("number", 0).putArray("funcArgs");
    }
    for (JsonNode column : table.path("columns")) {
      ((ObjectNode) column)
          .put("nullable", column.path("nullable").asBoolean(true))
          .put("autoIncrement", column.path("autoIncrement").asBoolean(false));
    }
    for (JsonNode index : table.path("indexes")) {
      ((ObjectNode) index)
          .put("indexType", index.path("indexType").asText().toUpperCase(Locale.ROOT))
          .withObjectProperty("properties");
    }
    return table;
  }
}
