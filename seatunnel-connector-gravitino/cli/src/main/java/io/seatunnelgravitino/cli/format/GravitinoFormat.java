package io.seatunnelgravitino.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.JsonFile;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.gravitino.rel.types.Types;

/** A table in the JSON of Gravitino's REST API: a request to create it, or the answer to a load. */
final class GravitinoFormat {
  private static final Set<String> MEMBERS =
      Set.of("table", "name", "comment", "columns", "indexes", "partitioning", "properties");

  private GravitinoFormat() {}

  static byte[] write(TableDefinition table, Place root) {
    return (TableJson.write(table).toPrettyString() + "\n").getBytes(UTF_8);
  }

  static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    JsonNode members = JsonFile.members(file, MEMBERS);
    JsonNode json = members.has("table") ? members.get("table") : members;
    if (!json.path("columns").isArray()) {
      throw root.malformed("not a Gravitino table: it has no list of \"columns\"");
    }
    int number = 0;
    for (JsonNode column : json.get("columns")) {
      Place place = root.child(column.path("name").asText("#" + ++number));
      if (!column.path("name").isTextual() || !column.has("type")) {
        throw place.malformed("a column needs a \"name\" and a \"type\"");
      }
      if (column.hasNonNull("nullable") && !column.get("nullable").isBoolean()) {
        throw place.malformed("\"nullable\" must be true or false");
      }
    }
    TableDefinition table;
    try {
      table = TableJson.read(json);
    } catch (IllegalArgumentException e) {
      throw root.malformed(e.getMessage());
    }
    Fields.forEach(Fields.of(table), root.restart(), GravitinoFormat::refuseIfUnknown);
    if (!table.properties().isEmpty()) {
      root.note("the table's properties are not carried");
    }
    return new SchemaDocument(
        table.withName(json.path("name").asText(file.tableName())).withProperties(Map.of()));
  }

  private static void refuseIfUnknown(Types.StructType.Field field, Place place) {
    if (field.type() instanceof Types.UnparsedType unknown) {
      place.refuse(unknown.unparsedType() + " is not a Gravitino type");
    }
  }
}
