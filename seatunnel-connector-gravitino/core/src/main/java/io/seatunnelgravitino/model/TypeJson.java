package io.seatunnelgravitino.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Types in the JSON of Gravitino's REST API. */
public final class TypeJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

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
    Types.StructType.Field[] read = new Types.StructType.Field[fields.size()];
    int count = 0;
    for (JsonNode field : fields) {
      read[count++] =
          Types.StructType.Field.of(
              field.path("name").asText(),
              read(field.path("type")),
              field.path("nullable").asBoolean(true),
              field.path("comment").textValue());
    }
    return Types.StructType.of(read);
  }

  public static JsonNode write(Type type) {
    return isNamed(type)
        ? NODES.textNode(TypeNames.name(type))
        : Json.parse(toText(type).getBytes(UTF_8));
  }

  private static boolean isNamed(Type type) {
    return type instanceof Type.PrimitiveType || type instanceof Types.NullType;
  }

  /** A primitive's name, or the JSON of any other type. */
  public static String toText(Type type) {
    if (type instanceof Type.PrimitiveType) {
      return TypeNames.name(type);
    }
    StringBuilder json = new StringBuilder();
    append(type, json);
    return json.toString();
  }

  // As text, because a tree or a generator would take longer than all else that converts a column.
  private static void append(Type type, StringBuilder json) {
    if (isNamed(type)) {
      json.append('"').append(TypeNames.name(type)).append('"');
      return;
    }
    if (type instanceof Types.ListType) {
      Types.ListType list = (Types.ListType) type;
      json.append("{\"type\":\"list\",\"containsNull\":").append(list.elementNullable());
      append(list.elementType(), json.append(",\"elementType\":"));
    } else if (type instanceof Types.MapType) {
      Types.MapType map = (Types.MapType) type;
      json.append("{\"type\":\"map\",\"valueContainsNull\":").append(map.valueNullable());
      append(map.keyType(), json.append(",\"keyType\":"));
      append(map.valueType(), json.append(",\"valueType\":"));
    } else if (type instanceof Types.StructType) {
      json.append("{\"type\":\"struct\",\"fields\":");
      appendAll(((Types.StructType) type).fields(), TypeJson::appendField, json);
    } else if (type instanceof Types.UnionType) {
      json.append("{\"type\":\"union\",\"types\":");
      appendAll(((Types.UnionType) type).types(), TypeJson::append, json);
    } else if (type instanceof Types.ExternalType) {
      json.append("{\"type\":\"external\",\"catalogString\":");
      quote(((Types.ExternalType) type).catalogString(), json);
    } else {
      json.append("{\"type\":\"unparsed\",\"unparsedType\":");
      quote(((Types.UnparsedType) type).unparsedType(), json);
    }
    json.append('}');
  }

  private static void appendField(Types.StructType.Field field, StringBuilder json) {
    quote(field.name(), json.append("{\"name\":"));
    json.append(
        field.nullable() ? ",\"nullable\":true,\"type\":" : ",\"nullable\":false,\"type\":");
    append(field.type(), json);
    if (field.comment() != null) {
      quote(field.comment(), json.append(",\"comment\":"));
    }
    json.append('}');
  }

  private static <T> void appendAll(
      T[] items, BiConsumer<T, StringBuilder> appendItem, StringBuilder json) {
    json.append('[');
    for (int i = 0; i < items.length; i++) {
      appendItem.accept(items[i], i == 0 ? json : json.append(','));
    }
    json.append(']');
  }

  private static void quote(String text, StringBuilder json) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    json.append('"');
  }

  public static Type fromText(String text) {
    return text.startsWith("{") || text.startsWith("\"")
        ? read(Json.parse(text.getBytes(UTF_8)))
        : TypeNames.primitive(text);
  }
}
