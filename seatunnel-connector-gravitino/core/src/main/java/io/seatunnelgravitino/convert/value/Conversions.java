package io.seatunnelgravitino.convert.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.lang.reflect.Array;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Takes a non-null row value from one Gravitino type to another. A value that would change is
 * refused with {@link Refusal}, and so is, at once, a pair of types with nothing in common.
 */
public final class Conversions {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Conversions() {}

  /** Checks a value against the length, range or precision of its own type. */
  public static UnaryOperator<Object> check(Type type) {
    return of(type, type);
  }

  public static UnaryOperator<Object> of(Type from, Type to) {
    if (from instanceof Types.NullType) {
      return value -> value;
    }
    if (TypeKinds.isText(to)) {
      Function<Object, String> text = ValueText.of(from);
      UnaryOperator<String> check = textCheck(to);
      return value -> check.apply(text.apply(value));
    }
    if (TypeKinds.isText(from) && to instanceof Types.BinaryType) {
      return value -> ((String) value).getBytes(UTF_8);
    }
    if (TypeKinds.isText(from)) {
      Function<String, Object> parser = TextParser.of(to);
      return value -> parser.apply((String) value);
    }
    if (TypeKinds.isNumber(to) && (TypeKinds.isNumber(from) || from instanceof Types.BooleanType)) {
      Function<Number, Object> into = Numbers.into(to);
      return value ->
          into.apply(
              value instanceof Boolean ? (Number) ((Boolean) value ? 1 : 0) : (Number) value);
    }
    if (to instanceof Types.BooleanType && (from.equals(to) || TypeKinds.isInteger(from))) {
      Function<String, Object> parser = from.equals(to) ? null : TextParser.of(to);
      return value -> parser == null ? value : parser.apply(value.toString());
    }
    if (TypeKinds.isBytes(from) && TypeKinds.isBytes(to)) {
      boolean fixed = to instanceof Types.FixedType;
      return value -> fit(value, !fixed || ((byte[]) value).length == TypeKinds.length(to), to);
    }
    if (from instanceof Type.DateTimeType
        && to instanceof Type.DateTimeType
        && from instanceof Types.TimeType == to instanceof Types.TimeType) {
      return time(to);
    }
    if (TypeKinds.isNested(to) && from.name() == to.name()) {
      return nested(from, to);
    }
    throw new Refusal(TypeNames.print(from) + " cannot become " + TypeNames.print(to) + ".");
  }

  private static <T> T fit(T value, boolean fits, Type type) {
    if (!fits) {
      throw Values.doesNotFit(value, type);
    }
    return value;
  }

  private static UnaryOperator<String> textCheck(Type type) {
    if (type instanceof Types.UUIDType) {
      return text -> fit(text, UUID_TEXT.matcher(text).matches(), type);
    }
    int length = TypeKinds.length(type);
    return text ->
        fit(text, text.length() <= length || text.codePointCount(0, text.length()) <= length, type);
  }

  /** Between zoned and zoneless timestamps the clock reading is taken as UTC. */
  private static UnaryOperator<Object> time(Type to) {
    int digits = TypeKinds.fraction(to, 9);
    if (to instanceof Types.TimeType) {
      return value -> fit(value, TimeText.fits(((LocalTime) value).getNano(), digits), to);
    }
    if (to instanceof Types.DateType) {
      return value -> {
        LocalDateTime reading = reading(value);
        return fit(reading, reading.toLocalTime().equals(LocalTime.MIDNIGHT), to).toLocalDate();
      };
    }

    return value -> {
      LocalDateTime reading = reading(value);
      fit(value, TimeText.fits(reading.getNano(), digits), to);
      return reading;
    };
  }

  private static LocalDateTime reading(Object value) {
    return value instanceof LocalDate ? ((LocalDate) value).atStartOfDay() : Instants.toUtc(value);
  }

  /** For two lists, two maps or two structs, whose members are matched by name. */
  private static UnaryOperator<Object> nested(Type from, Type to) {
    List<Field> sources = TypeVisitor.members(from);
    List<Field> targets = TypeVisitor.members(to);
    List<String> names = Lists.transform(targets, Field::name);
    int[] positions = new int[sources.size()];
    Member[] members = new Member[sources.size()];
    for (int i = 0; i < members.length; i++) {
      positions[i] = names.indexOf(sources.get(i).name());
      if (positions[i] < 0) {
        throw new Refusal(TypeNames.print(to) + " has no field " + sources.get(i).name() + ".");
      }
      members[i] = new Member(sources.get(i).type(), targets.get(positions[i]));
    }
    if (to instanceof Types.ListType) {
      Class<?> elementClass = EngineTypes.valueClass(targets.get(0).type());
      return value -> {
        Object[] given = (Object[]) value;
        Object[] converted = (Object[]) Array.newInstance(elementClass, given.length);
        Arrays.setAll(converted, i -> members[0].convert(given[i]));
        return converted;
      };
    }
    if (to instanceof Types.MapType) {
      return value -> {
        Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
        ((Map<?, ?>) value)
            .forEach((k, v) -> converted.put(members[0].convert(k), members[1].convert(v)));
        fit(value, converted.size() == ((Map<?, ?>) value).size(), to);
        return converted;
      };
    }
    return value -> {
      SeaTunnelRow converted = new SeaTunnelRow(targets.size());
      for (int i = 0; i < members.length; i++) {
        converted.setField(positions[i], members[i].convert(((SeaTunnelRow) value).getField(i)));
      }
      return converted;
    };
  }

  private static final class Member {
    private final UnaryOperator<Object> conversion;
    private final boolean nullable;

    Member(Type from, Field to) {
      this.conversion = of(from, to.type());
      this.nullable = to.nullable();
    }

    @Nullable Object convert(@Nullable Object value) {
      if (value == null && !nullable) {
        throw new Refusal("a nested value is NULL where the type allows none.");
      }
      return value == null ? null : conversion.apply(value);
    }
  }
}
