package io.seatunnelgravitino.cli.arrow;

import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.StatedTypes;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Makes Arrow fields that hold every value of Gravitino's. */
final class ToArrow {
  /** The key of a field's metadata under which Spark, too, keeps its comment. */
  static final String COMMENT = "comment";

  static final String UUID_EXTENSION = "arrow.uuid";

  /** Arrow's units of time, in steps of three digits. */
  static final List<TimeUnit> UNITS =
      List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND);

  private ToArrow() {}

  static List<Field> fields(List<Types.StructType.Field> fields, Place parent) {
    return fields.stream().map(field -> field(field, parent.child(field.name()))).toList();
  }

  private static Field field(Types.StructType.Field field, Place place) {
    Type type = field.type();
    Map<String, String> metadata = new TreeMap<>();
    if (field.comment() != null) {
      metadata.put(COMMENT, field.comment());
    }
    if (type instanceof Types.UUIDType) {
      metadata.put(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME, UUID_EXTENSION);
      metadata.put(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_METADATA, "");
    }
    List<Field> children = fields(TypeVisitor.members(type), place);
    if (type instanceof Types.MapType) {
      children =
          List.of(new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), children));
    }
    return new Field(
        field.name(), new FieldType(field.nullable(), type(type, place), null, metadata), children);
  }

  private static ArrowType type(Type type, Place place) {
    boolean signed = type instanceof Type.IntegralType integral && integral.signed();
    return switch (type.name()) {
      case NULL -> ArrowType.Null.INSTANCE;
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case BYTE -> new ArrowType.Int(8, signed);
      case SHORT -> new ArrowType.Int(16, signed);
      case INTEGER -> new ArrowType.Int(32, signed);
      case LONG -> new ArrowType.Int(64, signed);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case DECIMAL ->
          new ArrowType.Decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale(), 128);
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> time((Types.TimeType) type);
      case TIMESTAMP -> timestamp((Types.TimestampType) type, place);
      case INTERVAL_YEAR -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
      case INTERVAL_DAY -> new ArrowType.Duration(TimeUnit.MICROSECOND);
      case STRING, VARCHAR, FIXEDCHAR -> ArrowType.Utf8.INSTANCE;
      case EXTERNAL -> external((Types.ExternalType) type);
      case UUID -> new ArrowType.FixedSizeBinary(16);
      case FIXED -> new ArrowType.FixedSizeBinary(((Types.FixedType) type).length());
      case BINARY -> ArrowType.Binary.INSTANCE;
      case STRUCT -> ArrowType.Struct.INSTANCE;
      case LIST -> ArrowType.List.INSTANCE;
      case MAP -> new ArrowType.Map(false);
      case UNION, UNPARSED ->
          type(place.refuse(TypeNames.print(type) + " cannot be written as Arrow"), place);
    };
  }

  private static ArrowType external(Types.ExternalType type) {
    return TypeKinds.isDecimal(type) && TypeKinds.precision(type) <= StatedTypes.MAX_DECIMAL_DIGITS
        ? new ArrowType.Decimal(TypeKinds.precision(type), TypeKinds.scale(type), 256)
        : ArrowType.Utf8.INSTANCE;
  }

  private static ArrowType time(Types.TimeType type) {
    int digits = TypeKinds.fraction(type, Capacity.USUAL_FRACTION);
    return digits > 9
        ? ArrowType.Utf8.INSTANCE
        : new ArrowType.Time(unitFor(digits), digits > 3 ? 64 : 32);
  }

  private static ArrowType timestamp(Types.TimestampType type, Place place) {
    int digits = TypeKinds.fraction(type, Capacity.USUAL_FRACTION);
    if (digits > 9) {
      return ArrowType.Utf8.INSTANCE;
    }
    if (digits > 6) {
      place.note("Arrow's nanoseconds reach from 1677 to 2262 only");
    }
    return new ArrowType.Timestamp(unitFor(digits), type.hasTimeZone() ? "UTC" : null);
  }

  private static TimeUnit unitFor(int digits) {
    return UNITS.get((digits + 2) / 3);
  }
}
