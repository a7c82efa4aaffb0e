package io.seatunnelgravitino.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;

/** Tables for tests, from the JSON that Gravitino sends. */
final class Tables {
  static final TableId ID = new TableId("pg", "shop", "t");

  private Tables() {}

  /** Single quotes stand for double ones. */
  static TableDefinition json(String text) {
    return TableJson.read(Json.parse(text.replace('\'', '"').getBytes(UTF_8)));
  }

  /** One column {@code c} of a primitive's name or a nested type's JSON. */
  static TableDefinition ofType(String type) {
    String value = type.startsWith("{") ? type : "'" + type + "'";
    return json("{'name':'t','columns':[{'name':'c','type':" + value + "}]}");
  }

  static org.apache.seatunnel.api.table.catalog.Column column(String type, TypeMapping mapping) {
    return new GravitinoTableSchemaConvertor(mapping)
        .convert(ID, ofType(type))
        .getTableSchema()
        .getColumns()
        .get(0);
  }
}
