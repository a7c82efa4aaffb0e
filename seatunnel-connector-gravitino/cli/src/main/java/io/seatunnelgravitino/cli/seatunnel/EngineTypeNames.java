package io.seatunnelgravitino.cli.seatunnel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import java.util.Locale;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;

/** SeaTunnel's types as a {@code schema} block spells them. */
public final class EngineTypeNames {
  private EngineTypeNames() {}

  /** A row is the JSON object of its fields' types. */
  public static String print(SeaTunnelDataType<?> type) {
    JsonNode spelt = spell(type);
    return spelt.isTextual() ? spelt.asText() : spelt.toString();
  }

  static JsonNode spell(SeaTunnelDataType<?> type) {
    if (type instanceof SeaTunnelRowType row) {
      ObjectNode fields = Json.object();
      for (int i = 0; i < row.getTotalFields(); i++) {
        fields.set(row.getFieldName(i), spell(row.getFieldType(i)));
      }
      return fields;
    }
    return JsonNodeFactory.instance.textNode(name(type));
  }

  private static String name(SeaTunnelDataType<?> type) {
    if (type instanceof MapType<?, ?> map) {
      return "map<" + print(map.getKeyType()) + ", " + print(map.getValueType()) + ">";
    }
    if (type instanceof ArrayType<?, ?> array) {
      return "array<" + print(array.getElementType()) + ">";
    }
    return type instanceof DecimalType decimal
        ? "decimal(" + decimal.getPrecision() + ", " + decimal.getScale() + ")"
        : type.getSqlType().name().toLowerCase(Locale.ROOT);
  }
}
