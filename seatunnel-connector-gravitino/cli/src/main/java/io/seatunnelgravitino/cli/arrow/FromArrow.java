package io.seatunnelgravitino.cli.arrow;

import com.google.common.base.Strings;
import com.google.common.base.Utf8;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.StatedTypes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.gravitino.rel.types.Decimal;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Gives each Arrow field a Gravitino type that holds its values, or refuses it by name. */
final class FromArrow {
  private static final Set<String> UTC = Set.of("UTC", "Etc/UTC", "+00:00", "Z");

  private FromArrow() {}

  static List<Types.StructType.Field> fields(List<Field> fields, Place parent) {
    List<Types.StructType.Field> converted = new ArrayList<>();
    for (Field field : fields) {
      String name = field.getName();
      converted.add(
          Types.StructType.Field.of(
              name,
              type(field, parent.child(name)),
              nullable(field),
              field.getMetadata().get(ToArrow.COMMENT)));
    }
    return converted;
  }

  /** A run-end encoded field has its nulls among its values, whatever it says of itself. */
  private static boolean nullable(Field field) {
    return field.isNullable()
        || field.getType() instanceof ArrowType.RunEndEncoded
            && field.getChildren().stream().skip(1).anyMatch(Field::isNullable);
  }

  // A dictionary needs no case: a field in a file has the type of the dictionary's values.
  private static Type type(Field field, Place place) {
    ArrowType type = field.getType();
    String extension = field.getMetadata().get(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME);
    if (ToArrow.UUID_EXTENSION.equals(extension)
        && type.equals(new ArrowType.FixedSizeBinary(16))) {
      return Types.UUIDType.get();
    }
    if (extension != null) {
      place.note("the extension type " + extension + " is taken as the type that stores it");
    }
    return switch (type.getTypeID()) {
      case Null -> Types.NullType.get();
      case Bool -> Types.BooleanType.get();
      case Int -> integer((ArrowType.Int) type, place);
      case FloatingPoint ->
          ((ArrowType.FloatingPoint) type).getPrecision() == FloatingPointPrecision.DOUBLE
              ? Types.DoubleType.get()
              : Types.FloatType.get();
      case Decimal ->
          StatedTypes.decimal(
              ((ArrowType.Decimal) type).getPrecision(),
              ((ArrowType.Decimal) type).getScale(),
              place);
      case Date -> Types.DateType.get();
      case Time -> Types.TimeType.of(digits(((ArrowType.Time) type).getUnit()));
      case Timestamp -> timestamp((ArrowType.Timestamp) type, place);
      case Duration ->
          ((ArrowType.Duration) type).getUnit() == TimeUnit.NANOSECOND
              ? place.refuse("Arrow's Duration(Nanosecond) is finer than Gravitino's interval_day")
              : Types.IntervalDayType.get();
      case Interval -> interval((ArrowType.Interval) type, place);
      case Utf8, LargeUtf8, Utf8View -> Types.StringType.get();
      case Binary, LargeBinary, BinaryView -> Types.BinaryType.get();
      case FixedSizeBinary -> Types.FixedType.of(((ArrowType.FixedSizeBinary) type).getByteWidth());
      case Struct -> Fields.struct(fields(field.getChildren(), place), place);
      case List, LargeList, ListView, LargeListView -> list(field, place);
      case FixedSizeList -> {
        place.note("the fixed size of the list is not carried");
        yield list(field, place);
      }
      case Map -> map(children(field, 1, place).get(0), place);
      case RunEndEncoded -> type(children(field, 2, place).get(1), place);
      case Union, NONE -> place.refuse("a table cannot hold Arrow's " + type.getTypeID());
    };
  }

  private static Type integer(ArrowType.Int type, Place place) {
    boolean signed = type.getIsSigned();
    return switch (type.getBitWidth()) {
      case 8 -> signed ? Types.ByteType.get() : Types.ByteType.unsigned();
      case 16 -> signed ? Types.ShortType.get() : Types.ShortType.unsigned();
      case 32 -> signed ? Types.IntegerType.get() : Types.IntegerType.unsigned();
      case 64 -> signed ? Types.LongType.get() : Types.LongType.unsigned();
      default -> throw place.malformed("Arrow has no integer of " + type.getBitWidth() + " bits");
    };
  }

  private static Type timestamp(ArrowType.Timestamp type, Place place) {
    String zone = Strings.emptyToNull(type.getTimezone());
    if (zone != null && !UTC.contains(zone)) {
      place.note("its instants are kept, but not that they are shown in " + zone);
    }
    return StatedTypes.timestamp(zone != null, digits(type.getUnit()));
  }

  private static Type interval(ArrowType.Interval type, Place place) {
    return switch (type.getUnit()) {
      case YEAR_MONTH -> Types.IntervalYearType.get();
      case DAY_TIME -> Types.IntervalDayType.get();
      case MONTH_DAY_NANO -> place.refuse("no Gravitino type holds Arrow's Interval(MonthDayNano)");
    };
  }

  private static Type list(Field list, Place place) {
    Field element = children(list, 1, place).get(0);
    return Types.ListType.of(type(element, place.child(Fields.ELEMENT)), nullable(element));
  }

  private static Type map(Field entries, Place place) {
    List<Field> pair = children(entries, 2, place);
    return Types.MapType.of(
        type(pair.get(0), place.child(Fields.KEY)),
        type(pair.get(1), place.child(Fields.VALUE)),
        nullable(pair.get(1)));
  }

  private static List<Field> children(Field field, int count, Place place) {
    if (field.getChildren().size() != count) {
      throw place.malformed("Arrow's " + field.getType() + " has the wrong number of children");
    }
    return field.getChildren();
  }

  private static int digits(TimeUnit unit) {
    return 3 * ToArrow.UNITS.indexOf(unit);
  }
}
