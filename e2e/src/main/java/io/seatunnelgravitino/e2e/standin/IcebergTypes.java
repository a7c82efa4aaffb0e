package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Between Gravitino's JSON and Iceberg's types, refusing what Gravitino refuses. */
final class IcebergTypes {
  private int lastId;

  Type fromJson(JsonNode type) {
    TypeName name = TypeName.of(type);
    return switch (name.name()) {
      case "byte", "short" -> throw Rejection.illegal("Iceberg do not support Byte and Short Type");
      case "integer" -> Types.IntegerType.get();
      case "boolean", "long", "float", "double", "date", "string", "uuid", "binary", "decimal" ->
          Types.fromPrimitiveString(name.name() + name.arguments());
      case "fixed" ->
          Types.fromPrimitiveString("fixed" + name.arguments().replace('(', '[').replace(')', ']'));
      case "time", "timestamp", "timestamp_tz" -> {
        Rejection.check(
            name.arguments().matches("(\\(6\\))?"), "Iceberg only supports microsecond precision");
        yield Types.fromPrimitiveString(name.name().replace("_", ""));
      }
      case "list" -> {
        Type element = fromJson(type.get("elementType"));
        yield type.path("containsNull").asBoolean(true)
            ? Types.ListType.ofOptional(++lastId, element)
            : Types.ListType.ofRequired(++lastId, element);
      }
      case "map" -> {
        Type key = fromJson(type.get("keyType"));
        Type value = fromJson(type.get("valueType"));
        yield type.path("valueContainsNull").asBoolean(true)
            ? Types.MapType.ofOptional(++lastId, ++lastId, key, value)
            : Types.MapType.ofRequired(++lastId, ++lastId, key, value);
      }
      case "struct" -> Types.StructType.of(fields(type.get("fields")));
      case "external", "unparsed", "union", "null" ->
          throw Rejection.internal(name + " cannot be cast to PrimitiveType");
      default -> throw Rejection.unsupported("Not a supported type: " + name);
    };
  }

  List<Types.NestedField> fields(JsonNode columns) {
    List<Types.NestedField> fields = new ArrayList<>();
    for (JsonNode column : columns) {
      fields.add(
          Types.NestedField.builder()
              .withName(column.path("name").asText())
              .ofType(fromJson(column.get("type")))
              .withId(++lastId)
              .isOptional(column.path("nullable").asBoolean(true))
              .withDoc(column.path("comment").textValue())
              .build());
    }
    return fields;
  }

  static ArrayNode toJson(List<Types.NestedField> fields) {
    ArrayNode columns = Json.MAPPER.createArrayNode();
    for (Types.NestedField field : fields) {
      ObjectNode column =
          columns.addObject().put("name", field.name()).put("nullable", field.isOptional());
      column.set("type", toJson(field.type()));
      if (field.doc() != null) {
        column.put("comment", field.doc());
      }
    }
    return columns;
  }

  private static JsonNode toJson(Type type) {
    ObjectNode nested = Json.object().put("type", type.typeId().name().toLowerCase(Locale.ROOT));
    return switch (type.typeId()) {
      case INTEGER -> Json.text("integer");
      case TIME, TIMESTAMP -> Json.text(type.toString().replace("tz", "_tz") + "(6)");
      case LIST ->
          nested
              .put("containsNull", type.asListType().isElementOptional())
              .set("elementType", toJson(type.asListType().elementType()));
      case MAP ->
          nested
              .put("valueContainsNull", type.asMapType().isValueOptional())
              .<ObjectNode>set("keyType", toJson(type.asMapType().keyType()))
              .set("valueType", toJson(type.asMapType().valueType()));
      case STRUCT -> nested.set("fields", toJson(type.asStructType().fields()));
      default -> Json.text(type.toString().replace('[', '(').replace(']', ')').replace(" ", ""));
    };
  }
}
