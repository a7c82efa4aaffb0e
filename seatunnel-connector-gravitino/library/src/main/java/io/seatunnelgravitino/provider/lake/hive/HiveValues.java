package io.seatunnelgravitino.provider.lake.hive;

import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeVisitor;
import io.seatunnelgravitino.provider.lake.NestedValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Between row values and Hive's. */
final class HiveValues {
  /** Hive's files do not say their calendar, and its releases read earlier days differently. */
  private static final LocalDate FIRST_DAY = LocalDate.of(1582, 10, 15);

  private static final int LAST_YEAR = 9999;

  private HiveValues() {}

  /** To what Hive's standard Java inspector for the type expects. */
  static UnaryOperator<Object> encoder(Type type, Consumer<LocalDateTime> checkTimestamp) {
    return new TypeVisitor<UnaryOperator<Object>>() {
      @Override
      protected UnaryOperator<Object> leaf(Type leaf) {
        return leafEncoder(leaf, checkTimestamp);
      }

      @Override
      protected UnaryOperator<Object> list(Types.ListType list, UnaryOperator<Object> element) {
        return value -> NestedValues.list(Arrays.asList((Object[]) value), element);
      }

      @Override
      protected UnaryOperator<Object> map(
          Types.MapType map, UnaryOperator<Object> keys, UnaryOperator<Object> values) {
        return value -> NestedValues.map((Map<?, ?>) value, keys, values);
      }

      @Override
      protected UnaryOperator<Object> struct(
          Types.StructType struct, List<UnaryOperator<Object>> fields) {
        return value ->
            Arrays.asList(each(fields, Arrays.asList(((SeaTunnelRow) value).getFields())));
      }
    }.visit(type);
  }

  private static UnaryOperator<Object> leafEncoder(
      Type type, Consumer<LocalDateTime> checkTimestamp) {
    switch (type.name()) {
      case STRING:
        return Values::wellFormed;
      case VARCHAR:
        return value -> new HiveVarchar(Values.wellFormed(value), TypeKinds.length(type));
      case FIXEDCHAR:
        return value -> new HiveChar(Values.wellFormed(value), TypeKinds.length(type));
      case DECIMAL:
        return value -> HiveDecimal.create((BigDecimal) value);
      case DATE:
        return value -> Date.ofEpochDay((int) inRange(value, (LocalDate) value).toEpochDay());
      case TIMESTAMP:
        return value -> {
          LocalDateTime reading = (LocalDateTime) value;
          inRange(value, reading.toLocalDate());
          checkTimestamp.accept(reading);
          return Timestamp.ofEpochSecond(reading.toEpochSecond(ZoneOffset.UTC), reading.getNano());
        };

      default:
        return value -> value;
    }
  }

  private static LocalDate inRange(Object value, LocalDate day) {
    if (day.isBefore(FIRST_DAY) || day.getYear() > LAST_YEAR) {
      throw Values.refusal(
          value,
          "is outside "
              + FIRST_DAY
              + " to "
              + LAST_YEAR
              + "-12-31, the days that all of Hive's releases agree on");
    }
    return day;
  }

  private static @Nullable Object[] each(List<UnaryOperator<Object>> changes, List<?> values) {
    @Nullable Object[] changed = new Object[changes.size()];
    Arrays.setAll(changed, i -> NestedValues.apply(changes.get(i), values.get(i)));
    return changed;
  }

  /** Copies, since Hive's readers use their objects again. The function may return null. */
  static UnaryOperator<Object> decoder(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST:
        ListObjectInspector list = (ListObjectInspector) inspector;
        UnaryOperator<Object> element = decoder(list.getListElementObjectInspector());
        return unlessNull(
            list::getList, elements -> NestedValues.list(elements, element).toArray());
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        UnaryOperator<Object> keys = decoder(map.getMapKeyObjectInspector());
        UnaryOperator<Object> values = decoder(map.getMapValueObjectInspector());
        return unlessNull(map::getMap, entries -> NestedValues.map(entries, keys, values));
      case STRUCT:
        StructObjectInspector struct = (StructObjectInspector) inspector;
        List<UnaryOperator<Object>> fields = new ArrayList<>();
        for (StructField field : struct.getAllStructFieldRefs()) {
          fields.add(decoder(field.getFieldObjectInspector()));
        }
        return unlessNull(
            struct::getStructFieldsDataAsList, data -> new SeaTunnelRow(each(fields, data)));
      case PRIMITIVE:
        return unlessNull(
            ((PrimitiveObjectInspector) inspector)::getPrimitiveJavaObject, HiveValues::plain);
      default:
        // Such a column is never read; it can only be the one by which rows are counted.
        return value -> inspector.getTypeName();
    }
  }

  /** An inspector may find NULL in an object that is not. {@link NestedValues} passes that on. */
  @SuppressWarnings("NullAway")
  private static <T> UnaryOperator<Object> unlessNull(
      Function<Object, T> inspect, Function<T, Object> decode) {
    return data -> Optional.ofNullable(inspect.apply(data)).map(decode).orElse(null);
  }

  private static Object plain(Object value) {
    if (value instanceof HiveChar) {
      return ((HiveChar) value).getStrippedValue();
    }
    if (value instanceof HiveVarchar) {
      return ((HiveVarchar) value).getValue();
    }
    if (value instanceof HiveDecimal) {
      return ((HiveDecimal) value).bigDecimalValue();
    }
    if (value instanceof Date) {
      return LocalDate.ofEpochDay(((Date) value).toEpochDay());
    }
    if (value instanceof Timestamp) {
      Timestamp timestamp = (Timestamp) value;
      return LocalDateTime.ofEpochSecond(
          timestamp.toEpochSecond(), timestamp.getNanos(), ZoneOffset.UTC);
    }
    return value instanceof byte[] ? ((byte[]) value).clone() : value;
  }
}
