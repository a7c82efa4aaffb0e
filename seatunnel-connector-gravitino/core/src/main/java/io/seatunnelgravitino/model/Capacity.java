package io.seatunnelgravitino.model;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Decides whether one type can hold every value of another, and widens one so that it can. */
public final class Capacity {
  /**
   * A time with no stated precision counts as microseconds; finer values are refused one by one.
   */
  public static final int USUAL_FRACTION = 6;

  private Capacity() {}

  /** Whether every value of {@code source} has an equal value in {@code target}. */
  public static boolean holds(Type target, Type source) {
    if (target.equals(source) || source instanceof Types.NullType) {
      return true;
    }
    if (target.equals(TypeKinds.UNBOUNDED_DECIMAL)) {
      return TypeKinds.isExactNumber(source);
    }
    if (TypeKinds.isNumber(target)) {
      return holdsNumber(target, source);
    }
    if (target instanceof Types.FixedCharType) {
      // Any other length would be padded.
      return source instanceof Types.UUIDType && TypeKinds.length(target) == 36;
    }
    if (TypeKinds.isCharacters(target)) {
      return TypeKinds.isText(source) && TypeKinds.length(target) >= TypeKinds.length(source);
    }
    if (target instanceof Types.BinaryType) {
      return TypeKinds.isBytes(source);
    }
    if (target instanceof Type.DateTimeType) {
      return holdsTime(target, source);
    }
    return target.name() == source.name() && holdsMembers(target, source);
  }

  private static boolean holdsNumber(Type target, Type source) {
    if (TypeKinds.isFloating(target)) {
      int exactDigits = target instanceof Types.DoubleType ? 15 : 6;
      return source instanceof Types.FloatType
          || (TypeKinds.isInteger(source) && TypeKinds.precision(source) <= exactDigits);
    }
    if (!TypeKinds.isExactNumber(source)) {
      return source instanceof Types.BooleanType && TypeKinds.isInteger(target);
    }
    if (!TypeKinds.isInteger(target)) {
      return TypeKinds.scale(target) >= TypeKinds.scale(source)
          && wholeDigits(target) >= wholeDigits(source);
    }
    boolean integer = TypeKinds.isInteger(source);
    BigInteger max =
        integer
            ? TypeKinds.max(source)
            : BigInteger.TEN.pow(TypeKinds.precision(source)).subtract(BigInteger.ONE);
    BigInteger min = integer ? TypeKinds.min(source) : max.negate();
    return TypeKinds.scale(source) == 0
        && TypeKinds.min(target).compareTo(min) <= 0
        && TypeKinds.max(target).compareTo(max) >= 0;
  }

  private static int wholeDigits(Type number) {
    return TypeKinds.precision(number) - TypeKinds.scale(number);
  }

  private static boolean holdsTime(Type target, Type source) {
    if (source instanceof Types.DateType) {
      return target instanceof Types.TimestampType && !TypeKinds.isInstant(target);
    }
    return target.name() == source.name()
        && TypeKinds.isInstant(target) == TypeKinds.isInstant(source)
        && TypeKinds.fraction(target, USUAL_FRACTION) >= TypeKinds.fraction(source, USUAL_FRACTION);
  }

  /** Members are matched by name, and one that only the target has must allow NULL. */
  private static boolean holdsMembers(Type target, Type source) {
    Map<String, Field> unfilled = new HashMap<>();
    TypeVisitor.members(target).forEach(member -> unfilled.put(member.name(), member));
    List<Field> members = TypeVisitor.members(source);
    for (Field member : members) {
      Field into = unfilled.remove(member.name());
      if (into == null || !holds(into.type(), member.type())) {
        return false;
      }
    }
    return !members.isEmpty() && unfilled.values().stream().allMatch(Field::nullable);
  }

  /** The type of the same kind that holds every value of both, where there is one. */
  public static Optional<Type> widened(Type current, Type incoming) {
    boolean exact = TypeKinds.isExactNumber(current) && TypeKinds.isExactNumber(incoming);
    boolean sameKind =
        !(current instanceof Types.BooleanType)
            && !(current instanceof Types.DateType)
            && TypeKinds.isFloating(current) == TypeKinds.isFloating(incoming)
            && (!TypeKinds.isText(current) || TypeKinds.isCharacters(current));
    if (sameKind && holds(incoming, current)) {
      return Optional.of(incoming);
    }
    if (exact) {
      int scale = Math.max(TypeKinds.scale(current), TypeKinds.scale(incoming));
      int whole = Math.max(wholeDigits(current), wholeDigits(incoming));
      return Optional.of(TypeKinds.decimal(whole + scale, scale));
    }
    if (TypeKinds.isCharacters(current) && TypeKinds.isCharacters(incoming)) {
      int length = Math.max(TypeKinds.length(current), TypeKinds.length(incoming));
      return Optional.of(Types.VarCharType.of(length));
    }
    return Optional.empty();
  }
}
