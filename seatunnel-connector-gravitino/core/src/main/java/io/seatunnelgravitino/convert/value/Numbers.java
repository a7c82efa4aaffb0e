package io.seatunnelgravitino.convert.value;

import io.seatunnelgravitino.model.TypeKinds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Numbers from one type into another, unchanged or not at all. */
final class Numbers {
  private Numbers() {}

  /** Takes a number of any class to the row value of the type. */
  static Function<Number, Object> into(Type type) {
    if (TypeKinds.isFloating(type)) {
      return number -> floating(number, type);
    }
    if (TypeKinds.isInteger(type) && TypeKinds.isInteger(TypeKinds.signed(type))) {
      return integer(type);
    }
    int scale = TypeKinds.scale(type);
    int wholeDigits = TypeKinds.precision(type) - scale;
    boolean unsignedLong = TypeKinds.isInteger(type);
    return number -> {
      BigDecimal value = decimal(number, type);
      if (value.signum() == 0) {
        return BigDecimal.valueOf(0, scale);
      }
      // Both checks come before rescaling, which an exponent such as 1e999999999 would make
      // endless.
      if ((long) value.precision() - value.scale() > wholeDigits
          || (value.scale() > scale && value.stripTrailingZeros().scale() > scale)
          || (unsignedLong && (value.signum() < 0 || value.toBigInteger().bitLength() > 64))) {
        throw Values.doesNotFit(number, type);
      }
      return value.setScale(scale, RoundingMode.UNNECESSARY);
    };
  }

  private static Function<Number, Object> integer(Type type) {
    long min = TypeKinds.min(type).longValue();
    long max = TypeKinds.max(type).longValue();
    Type.Name javaType = TypeKinds.signed(type).name();
    return number -> {
      long value;
      try {
        value = isWhole(number) ? number.longValue() : decimal(number, type).longValueExact();
      } catch (ArithmeticException fractionOrOverflow) {
        throw Values.doesNotFit(number, type);
      }
      if (value < min || value > max) {
        throw Values.doesNotFit(number, type);
      }
      switch (javaType) {
        case BYTE:
          return (byte) value;
        case SHORT:
          return (short) value;
        case INTEGER:
          return (int) value;
        default:
          return value;
      }
    };
  }

  private static boolean isWhole(Number number) {
    return number instanceof Long
        || number instanceof Integer
        || number instanceof Short
        || number instanceof Byte;
  }

  private static BigDecimal decimal(Number number, Type target) {
    if (number instanceof BigDecimal) {
      return (BigDecimal) number;
    }
    try {
      return new BigDecimal(number.toString());
    } catch (NumberFormatException notFinite) {
      throw Values.doesNotFit(number, target);
    }
  }

  private static Object floating(Number number, Type type) {
    boolean single = type instanceof Types.FloatType;
    Number nearest = single ? (Number) number.floatValue() : (Number) number.doubleValue();
    double exact = nearest.doubleValue();
    if (number instanceof Float || number instanceof Double) {
      if (Double.compare(exact, number.doubleValue()) == 0) {
        return nearest;
      }
    }
    // 0.1 has no exact binary form, yet it is the double nearest to it in every digit that it has.
    BigDecimal given = decimal(number, type);
    boolean same =
        Double.isFinite(exact)
            && (exact == 0
                ? given.signum() == 0
                : new BigDecimal(exact).subtract(given).abs().compareTo(given.ulp()) < 0);
    if (!same) {
      throw Values.doesNotFit(number, type);
    }
    return nearest;
  }
}
