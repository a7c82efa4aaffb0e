package io.seatunnelgravitino.cli.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.JsonFile;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;

/** An Iceberg schema as JSON, by itself or within a table's metadata file. */
public final class IcebergFormat {
  private static final Set<String> MEMBERS =
      Set.of(
          "type",
          "fields",
          "identifier-field-ids",
          ToIceberg.MADE_UP_IDS,
          "format-version",
          "schema",
          "schemas",
          "current-schema-id",
          "partition-spec",
          "partition-specs",
          "default-spec-id",
          "properties");
  private static final Pattern TRANSFORM =
      Pattern.compile("identity|year|month|day|hour|(bucket|truncate)\\[([1-9]\\d{0,8})]");

  private IcebergFormat() {}

  public static byte[] write(TableDefinition table, Place root) throws IOException {
    ObjectNode json =
        (ObjectNode)
            Json.parse(SchemaParser.toJson(ToIceberg.convert(table, root)).getBytes(UTF_8));
    return (json.put(ToIceberg.MADE_UP_IDS, true).toPrettyString() + "\n").getBytes(UTF_8);
  }

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    ObjectNode json = JsonFile.members(file, MEMBERS);
    boolean metadata = json.has("format-version");
    JsonNode schemaJson = json;
    if (metadata) {
      schemaJson =
          json.has("schemas")
              ? current(json, "schemas", "schema-id", "current-schema-id", root)
              : json.path("schema");
    }
    Schema schema = parse(schemaJson, root);
    FromIceberg converted = new FromIceberg(schema, Map.of(), root.restart());
    List<String> key =
        schema.identifierFieldIds().stream().sorted().map(schema::findColumnName).toList();
    if (!key.stream().allMatch(name -> schema.asStruct().field(name) != null)) {
      root.note("the identifier fields " + key + " are not carried, as one is nested");
      key = List.of();
    }
    Set<Aspect> stated = EnumSet.of(Aspect.NULLABILITY, Aspect.COMMENTS, Aspect.PRIMARY_KEY);
    TableDefinition table =
        Fields.table(file.tableName(), converted.columns())
            .withIndexes(key.isEmpty() ? List.of() : List.of(Keys.primary(key)));
    if (metadata) {
      stated.addAll(List.of(Aspect.PARTITIONING, Aspect.TABLE_COMMENT));
      table =
          table
              .withComment(json.path("properties").path("comment").textValue())
              .withPartitioning(partitioning(json, schema, root));
      root.note("the table's properties and sort order are not carried");
    }
    boolean madeUp = json.path(ToIceberg.MADE_UP_IDS).asBoolean();
    return new SchemaDocument(table, stated, converted.ids(id -> !madeUp), schema, null);
  }

  private static JsonNode current(
      JsonNode metadata, String list, String idName, String currentIdName, Place root) {
    for (JsonNode candidate : metadata.path(list)) {
      if (candidate.path(idName).equals(metadata.get(currentIdName))) {
        return candidate;
      }
    }
    throw root.malformed("nothing in \"" + list + "\" has the \"" + currentIdName + "\"");
  }

  private static Schema parse(JsonNode json, Place root) {
    if (!json.path("type").asText().equals("struct") || !json.path("fields").isArray()) {
      throw root.malformed("neither an Iceberg schema nor Iceberg table metadata");
    }
    try {
      Schema schema = SchemaParser.fromJson(json);
      // Indexing is what finds an ID that is used twice.
      org.apache.iceberg.types.TypeUtil.indexNameById(schema.asStruct());
      return schema;
    } catch (RuntimeException e) {
      throw placeOfFault(json, root).malformed(e.getMessage());
    }
  }

  /** Iceberg's parser does not say where it failed, so it gets the columns one by one. */
  private static Place placeOfFault(JsonNode schema, Place root) {
    int number = 0;
    for (JsonNode column : schema.path("fields")) {
      Place place = root.child(column.path("name").asText("#" + ++number));
      ObjectNode alone = JsonNodeFactory.instance.objectNode().put("type", "struct");
      alone.putArray("fields").add(column);
      try {
        SchemaParser.fromJson(alone);
      } catch (RuntimeException e) {
        return place;
      }
    }
    return root;
  }

  private static List<Transform> partitioning(JsonNode json, Schema schema, Place root) {
    List<Transform> transforms = new ArrayList<>();
    JsonNode fields =
        json.has("partition-specs")
            ? current(json, "partition-specs", "spec-id", "default-spec-id", root).path("fields")
            : json.path("partition-spec");
    for (JsonNode field : fields) {
      String transform = field.path("transform").asText();
      Matcher matcher = TRANSFORM.matcher(transform);
      org.apache.iceberg.types.Types.NestedField column =
          schema.asStruct().field(field.path("source-id").asInt(-1));
      if (column != null && matcher.matches()) {
        String[] source = {column.name()};
        transforms.add(
            matcher.group(1) == null
                ? Partitionings.of(transform, 0, source)
                : Partitionings.of(matcher.group(1), Integer.parseInt(matcher.group(2)), source));
      } else if (!transform.equals("void")) {
        // A void transform is only what a dropped partition field leaves behind.
        root.note("the partition field " + field.path("name").asText() + " is not carried");
      }
    }
    return transforms;
  }
}
