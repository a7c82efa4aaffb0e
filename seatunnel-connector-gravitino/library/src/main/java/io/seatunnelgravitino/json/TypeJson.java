package io.seatunnelgravitino.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.TypeNames;
import java.util.Arrays;
import java.util.Locale;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Types in the JSON of Gravitino's REST API. */
public final class TypeJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  // Tables repeat few names, and parsing or formatting one costs more than the rest of its column.
  private static final Memo<String, Type> PRIMITIVES = new Memo<>(TypeNames::primitive);
  private static final Memo<Type, String> NAMES = new Memo<>(Type::simpleString);

  private TypeJson() {}

  /** A type that this release does not know comes back unparsed, to be refused by column. */
  public static Type read(JsonNode node) {
    if (node.isTextual()) {
      return PRIMITIVES.apply(node.asText());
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
    return Types.StructType.of(
        Json.map(
                fields,
                field ->
                    Types.StructType.Field.of(
                        field.path("name").asText(),
                        read(field.path("type")),
                        field.path("nullable").asBoolean(true),
                        field.path("comment").textValue()))
            .toArray(new Types.StructType.Field[0]));
  }

  public static JsonNode write(Type type) {
    if (type instanceof Type.PrimitiveType || type instanceof Types.NullType) {
      return NODES.textNode(NAMES.apply(type));
    }
    ObjectNode node = NODES.objectNode().put("type", type.name().name().toLowerCase(Locale.ROOT));
    if (type instanceof Types.ListType) {
      Types.ListType list = (Types.ListType) type;
      node.put("containsNull", list.elementNullable())
          .set("elementType", write(list.elementType()));
    } else if (type instanceof Types.MapType) {
      Types.MapType map = (Types.MapType) type;
      node.put("valueContainsNull", map.valueNullable()).set("keyType", write(map.keyType()));
      node.set("valueType", write(map.valueType()));
    } else if (type instanceof Types.StructType) {
      ArrayNode fields = node.putArray("fields");
      for (Types.StructType.Field field : ((Types.StructType) type).fields()) {
        ObjectNode member = fields.addObject().put("name", field.name());
        member.put("nullable", field.nullable()).set("type", write(field.type()));
        Json.putIfPresent(member, "comment", field.comment());
      }
    } else if (type instanceof Types.UnionType) {
      ArrayNode members = node.putArray("types");
      Arrays.stream(((Types.UnionType) type).types()).map(TypeJson::write).forEach(members::add);
    } else if (type instanceof Types.ExternalType) {
      node.put("catalogString", ((Types.ExternalType) type).catalogString());
    } else {
      node.put("unparsedType", ((Types.UnparsedType) type).unparsedType());
    }
    return node;
  }

  /** A primitive's name, or the JSON of any other type. */
  public static String toText(Type type) {
    return type instanceof Type.PrimitiveType ? NAMES.apply(type) : write(type).toString();
  }

  public static Type fromText(String text) {
    return text.startsWith("{") || text.startsWith("\"")
        ? read(Json.parse(text.getBytes(UTF_8)))
        : TypeNames.primitive(text);
  }
}
