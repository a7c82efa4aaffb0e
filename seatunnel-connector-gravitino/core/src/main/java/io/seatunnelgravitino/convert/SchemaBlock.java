package io.seatunnelgravitino.convert;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;

/** The {@code schema} block that stock sources take. */
public final class SchemaBlock {
  private static final String TEXT = "string";

  /** A struct in a struct is a string in a string, whose backslashes double at each level. */
  private static final int MAX_STRUCT_DEPTH = 8;

  private SchemaBlock() {}

  /**
   * A column whose type the block cannot express is asked for as text, which we then parse.
   *
   * @param allText for readers that start from text, and would misread it
   */
  public static Map<String, Object> of(TableDefinition table, boolean allText) {
    List<Map<String, Object>> columns = new ArrayList<>();
    for (ColumnDefinition column : table.columnList()) {
      Optional<String> type = allText ? Optional.empty() : name(column.dataType(), 0);
      columns.add(
          new LinkedHashMap<>(ImmutableMap.of("name", column.name(), "type", type.orElse(TEXT))));
    }
    return new LinkedHashMap<>(ImmutableMap.of("columns", columns));
  }

  private static Optional<String> name(Type type, int structsAround) {
    if (structsAround > MAX_STRUCT_DEPTH) {
      return Optional.empty();
    }
    if (type instanceof Types.ListType) {
      return name(((Types.ListType) type).elementType(), structsAround)
          .filter(element -> element.matches("string|boolean|float|double|\\w*int"))
          .map(element -> "array<" + element + ">");
    }
    if (type instanceof Types.MapType) {
      Types.MapType map = (Types.MapType) type;
      return name(map.keyType(), structsAround)
          .flatMap(
              key ->
                  name(map.valueType(), structsAround)
                      .map(value -> "map<" + key + "," + value + ">"));
    }
    if (type instanceof Types.StructType) {
      ObjectNode fields = Json.object();
      for (Types.StructType.Field field : ((Types.StructType) type).fields()) {
        Optional<String> member = name(field.type(), structsAround + 1);
        if (!member.isPresent()) {
          return member;
        }
        fields.put(field.name(), member.get());
      }
      return Optional.of(fields.toString());
    }
    if (TypeKinds.isInstant(type)) {
      return Optional.empty();
    }
    SeaTunnelDataType<?> engineType = EngineTypes.of(type);
    Object named = engineType instanceof DecimalType ? engineType : engineType.getSqlType();
    return Optional.of(named.toString().toLowerCase(Locale.ROOT));
  }
}
