package io.seatunnelgravitino.cli.iceberg;

import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types.DecimalType;
import org.apache.gravitino.rel.types.Types.FixedType;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.apache.gravitino.rel.types.Types.TimeType;
import org.apache.gravitino.rel.types.Types.TimestampType;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Makes an Iceberg schema that holds every value of a table. Its field IDs are made up. */
final class ToIceberg {
  /** Marks a file whose IDs are ours, so that nothing is matched on them when it comes back. */
  static final String MADE_UP_IDS = "seatunnel-gravitino.made-up-field-ids";

  private int lastId;

  private ToIceberg() {}

  static Schema convert(TableDefinition table, Place root) {
    root.note("the field IDs are made up, as Gravitino exposes none");
    List<NestedField> columns = new ToIceberg().fields(Fields.of(table), root);
    List<String> key = table.primaryKey();
    List<NestedField> identifiers = columns.stream().filter(c -> key.contains(c.name())).toList();
    return new Schema(
        columns,
        identifiers.stream().allMatch(ToIceberg::canIdentify)
            ? identifiers.stream().map(NestedField::fieldId).collect(Collectors.toSet())
            : Set.of());
  }

  private static boolean canIdentify(NestedField column) {
    TypeID type = column.type().typeId();
    return column.isRequired()
        && column.type().isPrimitiveType()
        && type != TypeID.FLOAT
        && type != TypeID.DOUBLE;
  }

  /** Numbers siblings before their children, as Iceberg does for a new table. */
  private List<NestedField> fields(List<Field> fields, Place parent) {
    int id = lastId;
    lastId += fields.size();
    List<NestedField> converted = new ArrayList<>();
    for (Field field : fields) {
      converted.add(
          NestedField.builder()
              .withId(++id)
              .withName(field.name())
              .isOptional(field.nullable())
              .ofType(type(field.type(), parent.child(field.name())))
              .withDoc(field.comment())
              .build());
    }
    return converted;
  }

  private org.apache.iceberg.types.Type type(Type given, Place place) {
    Type type = TypeKinds.signed(given);
    List<NestedField> inner = fields(Fields.within(type), place);
    return switch (type.name()) {
      case BOOLEAN -> Types.BooleanType.get();
      case BYTE, SHORT, INTEGER -> Types.IntegerType.get();
      case LONG -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL ->
          Types.DecimalType.of(((DecimalType) type).precision(), ((DecimalType) type).scale());
      case DATE -> Types.DateType.get();
      case TIME ->
          ((TimeType) type).precision() > 6 ? Types.StringType.get() : Types.TimeType.get();
      case TIMESTAMP -> timestamp((TimestampType) type, place);
      case UUID -> Types.UUIDType.get();
      case FIXED -> Types.FixedType.ofLength(((FixedType) type).length());
      case BINARY -> Types.BinaryType.get();
      case STRING, VARCHAR, FIXEDCHAR, INTERVAL_YEAR, INTERVAL_DAY, NULL, EXTERNAL ->
          Types.StringType.get();
      case STRUCT -> Types.StructType.of(inner);
      case LIST -> list(inner.get(0));
      case MAP -> map(inner.get(0), inner.get(1));
      case UNION, UNPARSED -> type(place.refuse("Iceberg has no " + TypeNames.print(type)), place);
    };
  }

  private static org.apache.iceberg.types.Type timestamp(TimestampType type, Place place) {
    if (type.precision() > 9) {
      return Types.StringType.get();
    }
    if (type.precision() > 6) {
      place.note("nanoseconds need Iceberg's format version 3, and reach from 1677 to 2262 only");
      return type.hasTimeZone()
          ? Types.TimestampNanoType.withZone()
          : Types.TimestampNanoType.withoutZone();
    }
    return type.hasTimeZone() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
  }

  private static Types.ListType list(NestedField element) {
    return element.isOptional()
        ? Types.ListType.ofOptional(element.fieldId(), element.type())
        : Types.ListType.ofRequired(element.fieldId(), element.type());
  }

  private static Types.MapType map(NestedField key, NestedField value) {
    return value.isOptional()
        ? Types.MapType.ofOptional(key.fieldId(), value.fieldId(), key.type(), value.type())
        : Types.MapType.ofRequired(key.fieldId(), value.fieldId(), key.type(), value.type());
  }
}
