package io.seatunnelgravitino.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Types in the JSON of Gravitino's REST API. */
public final class TypeJson {

  private TypeJson() {}

  /** A type that this release does not know comes back unparsed, to be refused by column. */
  public static Type read(JsonNode node) {
    if (node.isTextual()) {
      return TypeNames.primitive(node.asText());
    }
    switch (node.path("type").asText().toLowerCase(Locale.ROOT)) {
      case "list":
        return Types.ListType.of(
            read(node.path("elementType")), node.path("containsNull").asBoolean(true));
      case "map":
        return Types.MapType.of(
            read(node.path("keyType")),
            read(node.path("valueType")),
            node.path("valueContainsNull").asBoolean(true));
      case "struct":
        return struct(node.path("fields"));
      case "union":
        return Types.UnionType.of(
            Json.map(node.path("types"), TypeJson::read).toArray(new Type[0]));
      case "external":
        return Types.ExternalType.of(node.path("catalogString").asText());
      case "unparsed":
        return Types.UnparsedType.of(node.path("unparsedType").asText());
      default:
        return Types.UnparsedType.of(node.toString());
    }
  }

  private static Type struct(JsonNode fields) {
    if (fields.isEmpty()) {
      return Types.UnparsedType.of("struct<>");
    }
    return Types.StructType.of(Json.map(fields, TypeJson::field).toArray(new Field[0]));
  }

  private static Field field(JsonNode field) {
    return Field.of(
        field.path("name").asText(),
        read(field.path("type")),
        field.path("nullable").asBoolean(true),
        field.path("comment").textValue());
  }

  public static JsonNode write(Type type) {
    return new Writer().visit(type);
  }

  /** A primitive's name, or the JSON of any other type. */
  public static String toText(Type type) {
    return type instanceof Type.PrimitiveType ? type.simpleString() : write(type).toString();
  }

  public static Type fromText(String text) {
    return text.startsWith("{") || text.startsWith("\"")
        ? read(Json.parse(text.getBytes(UTF_8)))
        : TypeNames.primitive(text);
  }

  private static final class Writer extends TypeVisitor<JsonNode> {
    private static ObjectNode node(String kind) {
      return Json.object().put("type", kind);
    }

    @Override
    protected JsonNode leaf(Type type) {
      switch (type.name()) {
        case UNION:
          ObjectNode union = node("union");
          Arrays.stream(((Types.UnionType) type).types())
              .map(TypeJson::write)
              .forEach(union.putArray("types")::add);
          return union;
        case EXTERNAL:
          return node("external").put("catalogString", ((Types.ExternalType) type).catalogString());
        case UNPARSED:
          return node("unparsed").put("unparsedType", ((Types.UnparsedType) type).unparsedType());
        default:
          return TextNode.valueOf(type.simpleString());
      }
    }

    @Override
    protected JsonNode list(Types.ListType list, JsonNode element) {
      return node("list").put("containsNull", list.elementNullable()).set("elementType", element);
    }

    @Override
    protected JsonNode map(Types.MapType map, JsonNode key, JsonNode value) {
      ObjectNode node = node("map").put("valueContainsNull", map.valueNullable());
      node.set("keyType", key);
      return node.set("valueType", value);
    }

    @Override
    protected JsonNode struct(Types.StructType struct, List<JsonNode> fields) {
      ObjectNode node = node("struct");
      zip(struct, fields, Writer::field).forEach(node.putArray("fields")::add);
      return node;
    }

    private static JsonNode field(Field field, JsonNode type) {
      ObjectNode node = Json.object().put("name", field.name()).put("nullable", field.nullable());
      Json.putIfPresent(node.set("type", type), "comment", field.comment());
      return node;
    }

    @Override
    protected void checkDepth(int depth) {}
  }
}
