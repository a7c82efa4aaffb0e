package io.seatunnelgravitino.cli.iceberg;

import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import io.seatunnelgravitino.provider.lake.iceberg.IcebergRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types.StructType.Field;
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

  private org.apache.iceberg.types.Type type(Type type, Place place) {
    List<NestedField> inner = fields(TypeVisitor.members(type), place);
    return switch (type.name()) {
      case STRUCT -> Types.StructType.of(inner);
      case LIST -> list(inner.get(0));
      case MAP -> map(inner.get(0), inner.get(1));
      case UNION, UNPARSED -> type(place.refuse("Iceberg has no " + TypeNames.print(type)), place);
      default -> Types.fromPrimitiveString(primitiveName(type, place));
    };
  }

  /** The type that a job would create, except that a schema file may also have nanoseconds. */
  private static String primitiveName(Type type, Place place) {
    Optional<Type> stored = IcebergRules.storedType(type);
    if (stored.isEmpty() && type instanceof TimestampType timestamp && timestamp.precision() <= 9) {
      place.note("nanoseconds need Iceberg's format version 3, and reach from 1677 to 2262 only");
      return timestamp.hasTimeZone() ? "timestamptz_ns" : "timestamp_ns";
    }
    return stored.map(ToIceberg::icebergName).orElse("string");
  }

  private static String icebergName(Type stored) {
    return switch (stored.name()) {
      case INTEGER -> "int";
      case TIME -> "time";
      case TIMESTAMP -> TypeKinds.isInstant(stored) ? "timestamptz" : "timestamp";
      case FIXED -> "fixed[" + TypeKinds.length(stored) + "]";
      default -> stored.simpleString();
    };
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
