package io.seatunnelgravitino.cli.iceberg;

import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.StatedTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.FixedType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.TimestampNanoType;
import org.apache.iceberg.types.Types.TimestampType;

/** Turns an Iceberg schema into Gravitino's fields, and keeps each field's ID by its path. */
final class FromIceberg {
  private final Map<Integer, Type> exactTypes;
  private final Map<FieldPath, Integer> ids = new LinkedHashMap<>();
  private final List<Field> columns;

  /**
   * Converts the schema.
   *
   * @param exactTypes by field ID, the types that the origin states more exactly than Iceberg can
   */
  FromIceberg(Schema schema, Map<Integer, Type> exactTypes, Place root) {
    this.exactTypes = exactTypes;
    this.columns = fields(schema.columns(), root);
  }

  List<Field> columns() {
    return columns;
  }

  Map<FieldPath, Integer> ids(Predicate<Integer> real) {
    return Map.copyOf(com.google.common.collect.Maps.filterValues(ids, real::test));
  }

  private List<Field> fields(List<NestedField> fields, Place parent) {
    List<Field> converted = new ArrayList<>();
    for (NestedField field : fields) {
      Place place = parent.child(field.name());
      ids.put(place.path(), field.fieldId());
      if (field.writeDefault() != null || field.initialDefault() != null) {
        place.note("its Iceberg default is not carried");
      }
      Type type = exactTypes.getOrDefault(field.fieldId(), type(field.type(), place));
      converted.add(Field.of(field.name(), type, field.isOptional(), field.doc()));
    }
    return converted;
  }

  private Type type(org.apache.iceberg.types.Type type, Place place) {
    List<Field> inner =
        type.isNestedType() ? fields(type.asNestedType().fields(), place) : List.of();
    return switch (type.typeId()) {
      case BOOLEAN -> Types.BooleanType.get();
      case INTEGER -> Types.IntegerType.get();
      case LONG -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL ->
          StatedTypes.decimal(
              ((DecimalType) type).precision(), ((DecimalType) type).scale(), place);
      case DATE -> Types.DateType.get();
      case TIME -> Types.TimeType.of(6);
      case TIMESTAMP -> StatedTypes.timestamp(((TimestampType) type).shouldAdjustToUTC(), 6);
      case TIMESTAMP_NANO ->
          StatedTypes.timestamp(((TimestampNanoType) type).shouldAdjustToUTC(), 9);
      case STRING -> Types.StringType.get();
      case UUID -> Types.UUIDType.get();
      case FIXED -> Types.FixedType.of(((FixedType) type).length());
      case BINARY -> Types.BinaryType.get();
      case UNKNOWN -> Types.NullType.get();
      case STRUCT -> Fields.struct(inner, place);
      case LIST -> Types.ListType.of(inner.get(0).type(), inner.get(0).nullable());
      case MAP ->
          Types.MapType.of(inner.get(0).type(), inner.get(1).type(), inner.get(1).nullable());
      case VARIANT, GEOMETRY, GEOGRAPHY ->
          place.refuse("Gravitino has no type for Iceberg's " + type);
    };
  }
}
