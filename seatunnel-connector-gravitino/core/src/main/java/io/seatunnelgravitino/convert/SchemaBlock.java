package io.seatunnelgravitino.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeRewriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.api.table.type.SqlType;

/** The types of a {@code schema} block, in which a stock source is told its columns. */
public final class SchemaBlock {
  private static final Type TEXT = Types.StringType.get();
  private static final Set<SqlType> ARRAY_ELEMENTS =
      EnumSet.of(
          SqlType.STRING,
          SqlType.BOOLEAN,
          SqlType.TINYINT,
          SqlType.SMALLINT,
          SqlType.INT,
          SqlType.BIGINT,
          SqlType.FLOAT,
          SqlType.DOUBLE);

  /** A struct in a map is a string in a string, whose backslashes double at each such level. */
  private static final int MAX_MAPS_AROUND_STRUCT = 3;

  private SchemaBlock() {}

  /**
   * A column whose type the block cannot wholly express is asked for as text, which we then parse.
   *
   * @param allText for readers that start from text, and would misread it
   */
  public static Map<String, Object> of(TableDefinition table, boolean allText) {
    List<Map<String, Object>> columns = new ArrayList<>();
    for (ColumnDefinition column : table.columnList()) {
      Type type = column.dataType();
      String name =
          typeName(EngineTypes.of(allText || !expressible(type).equals(type) ? TEXT : type));
      columns.add(new LinkedHashMap<>(ImmutableMap.of("name", column.name(), "type", name)));
    }
    return new LinkedHashMap<>(ImmutableMap.of("columns", columns));
  }

  /** The type with a string in place of each part that a block cannot express. */
  public static Type expressible(Type type) {
    return new Expressible().visit(type);
  }

  /** The type as one string; for a row, the JSON of {@link #typeValue}. */
  public static String typeName(SeaTunnelDataType<?> type) {
    switch (type.getSqlType()) {
      case ROW:
        return typeValue(type).toString();
      case MAP:
        MapType<?, ?> map = (MapType<?, ?>) type;
        return "map<" + typeName(map.getKeyType()) + ", " + typeName(map.getValueType()) + ">";
      case ARRAY:
        return "array<" + typeName(((ArrayType<?, ?>) type).getElementType()) + ">";
      case DECIMAL:
        DecimalType decimal = (DecimalType) type;
        return "decimal(" + decimal.getPrecision() + ", " + decimal.getScale() + ")";
      default:
        return type.getSqlType().name().toLowerCase(Locale.ROOT);
    }
  }

  /** The type as a value in a job file: an object of its fields for a row, else its name. */
  public static JsonNode typeValue(SeaTunnelDataType<?> type) {
    if (!(type instanceof SeaTunnelRowType)) {
      return TextNode.valueOf(typeName(type));
    }
    SeaTunnelRowType row = (SeaTunnelRowType) type;
    ObjectNode fields = Json.object();
    for (int i = 0; i < row.getTotalFields(); i++) {
      fields.set(row.getFieldName(i), typeValue(row.getFieldType(i)));
    }
    return fields;
  }

  private static final class Expressible extends TypeRewriter {
    /** As a stock timestamp, an instant would lose its offset or be rejected for it. */
    @Override
    protected Type leaf(Type type) {
      boolean unknown = type instanceof Types.UnionType || type instanceof Types.UnparsedType;
      return unknown || TypeKinds.isInstant(type) ? TEXT : type;
    }

    @Override
    protected Type list(Types.ListType list, Type element) {
      return ARRAY_ELEMENTS.contains(EngineTypes.of(element).getSqlType())
          ? super.list(list, element)
          : TEXT;
    }

    @Override
    protected Type map(Types.MapType map, Type key, Type value) {
      return TypeKinds.isNested(key) || TypeKinds.isBytes(key) ? TEXT : super.map(map, key, value);
    }

    @Override
    protected Type struct(Types.StructType struct, List<Type> fields) {
      long maps = parents().stream().filter(Types.MapType.class::isInstance).count();
      return maps > MAX_MAPS_AROUND_STRUCT ? TEXT : super.struct(struct, fields);
    }
  }
}
