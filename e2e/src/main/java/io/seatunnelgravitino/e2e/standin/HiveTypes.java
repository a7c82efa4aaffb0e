package io.seatunnelgravitino.e2e.standin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Between Gravitino's JSON and Hive's type names, refusing what Gravitino refuses. */
final class HiveTypes {
  private static final Map<String, String> INTEGERS =
      Map.of("byte", "tinyint", "short", "smallint", "integer", "int", "long", "bigint");

  private HiveTypes() {}

  static String fromJson(JsonNode type) {
    TypeName name = TypeName.of(type);
    return switch (name.name()) {
      case "byte", "short", "integer", "long" -> requireNonNull(INTEGERS.get(name.name()));
      case "boolean", "float", "double", "date", "string", "binary", "timestamp" -> name.name();
      case "decimal", "char", "varchar" ->
          TypeInfoUtils.getTypeInfoFromTypeString(name.toString()).getTypeName();
      case "list" -> "array<" + fromJson(type.get("elementType")) + ">";
      case "map" ->
          "map<" + fromJson(type.get("keyType")) + "," + fromJson(type.get("valueType")) + ">";
      case "struct" ->
          type.get("fields")
              .valueStream()
              .map(HiveTypes::field)
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> throw Rejection.unsupported("Unsupported conversion to Hive type: " + name);
    };
  }

  private static String field(JsonNode field) {
    Rejection.check(
        !field.hasNonNull("comment"), "Hive does not support comments in struct fields");
    return field.path("name").asText() + ":" + fromJson(field.get("type"));
  }

  static JsonNode toJson(String type) {
    return toJson(TypeInfoUtils.getTypeInfoFromTypeString(type));
  }

  private static JsonNode toJson(TypeInfo type) {
    ObjectNode nested = Json.object();
    if (type instanceof ListTypeInfo list) {
      return nested
          .put("type", "list")
          .put("containsNull", true)
          .set("elementType", toJson(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      nested
          .put("type", "map")
          .put("valueContainsNull", true)
          .set("keyType", toJson(map.getMapKeyTypeInfo()));
      return nested.set("valueType", toJson(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      ArrayNode fields = nested.put("type", "struct").putArray("fields");
      for (String name : struct.getAllStructFieldNames()) {
        fields
            .addObject()
            .put("name", name)
            .put("nullable", true)
            .set("type", toJson(struct.getStructFieldTypeInfo(name)));
      }
      return nested;
    }
    return Json.text(
        INTEGERS.entrySet().stream()
            .filter(names -> names.getValue().equals(type.getTypeName()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(type.getTypeName()));
  }
}
