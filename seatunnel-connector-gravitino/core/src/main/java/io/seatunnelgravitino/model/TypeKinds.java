package io.seatunnelgravitino.model;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Questions about a Gravitino type that its own classes do not answer. */
public final class TypeKinds {
  /** PostgreSQL's numeric with no precision. No decimal holds it, so its values travel as text. */
  public static final Type UNBOUNDED_DECIMAL = Types.ExternalType.of("numeric");

  public static final int MAX_DECIMAL_DIGITS = 38;

  private static final int MAX_WIDE_DIGITS = 999_999;
  private static final SizedName.Syntax WIDE_DECIMAL = new SizedName.Syntax("decimal", "");

  private TypeKinds() {}

  /** A decimal of any size. Past 38 digits it is an external type, as Gravitino has no other. */
  public static Type decimal(int precision, int scale) {
    int fraction = Math.max(scale, 0);
    int digits = Math.max(precision - scale, 0) + fraction;
    return digits <= MAX_DECIMAL_DIGITS
        ? Types.DecimalType.of(digits, fraction)
        : Types.ExternalType.of("decimal(" + digits + "," + fraction + ")");
  }

  public static boolean isDecimal(Type type) {
    return type instanceof Types.DecimalType || wideDecimal(type) != null;
  }

  private static @Nullable SizedName wideDecimal(Type type) {
    if (!(type instanceof Types.ExternalType)) {
      return null;
    }
    String text = ((Types.ExternalType) type).catalogString();
    return WIDE_DECIMAL
        .parse(text)
        .filter(name -> name.hasScale() && name.isPlain() && !text.contains(" "))
        .filter(name -> Math.max(name.size(), name.scale()) <= MAX_WIDE_DIGITS)
        .orElse(null);
  }

  /** All digits of a decimal or integer type. */
  public static int precision(Type type) {
    if (type instanceof Type.IntegralType) {
      return max(type).toString().length();
    }
    return type instanceof Types.DecimalType
        ? ((Types.DecimalType) type).precision()
        : requireNonNull(wideDecimal(type)).size();
  }

  /** The digits after the point of a decimal or integer type. */
  public static int scale(Type type) {
    if (type instanceof Type.IntegralType) {
      return 0;
    }
    return type instanceof Types.DecimalType
        ? ((Types.DecimalType) type).scale()
        : requireNonNull(wideDecimal(type)).scale();
  }

  public static boolean isInteger(Type type) {
    return type instanceof Type.IntegralType;
  }

  public static boolean isExactNumber(Type type) {
    return isInteger(type) || isDecimal(type);
  }

  public static boolean isFloating(Type type) {
    return type instanceof Types.FloatType || type instanceof Types.DoubleType;
  }

  public static boolean isNumber(Type type) {
    return isExactNumber(type) || isFloating(type);
  }

  private static int bits(Type integer) {
    Type.Name name = integer.name();
    return name == Type.Name.BYTE
        ? 8
        : name == Type.Name.SHORT ? 16 : name == Type.Name.INTEGER ? 32 : 64;
  }

  public static BigInteger min(Type integer) {
    return ((Type.IntegralType) integer).signed() ? max(integer).not() : BigInteger.ZERO;
  }

  public static BigInteger max(Type integer) {
    int sign = ((Type.IntegralType) integer).signed() ? 1 : 0;
    return BigInteger.ONE.shiftLeft(bits(integer) - sign).subtract(BigInteger.ONE);
  }

  /** The next signed type for an unsigned one; any other type as it is. */
  public static Type signed(Type type) {
    if (!isInteger(type) || ((Type.IntegralType) type).signed()) {
      return type;
    }
    switch (bits(type)) {
      case 8:
        return Types.ShortType.get();
      case 16:
        return Types.IntegerType.get();
      case 32:
        return Types.LongType.get();
      default:
        return Types.DecimalType.of(20, 0);
    }
  }

  /** Whether the type is string, varchar or char. */
  public static boolean isCharacters(Type type) {
    return type instanceof Types.StringType
        || type instanceof Types.VarCharType
        || type instanceof Types.FixedCharType;
  }

  /** Whether values of the type are Java strings. */
  public static boolean isText(Type type) {
    return isCharacters(type)
        || type instanceof Types.UUIDType
        || type instanceof Type.IntervalType
        || (type instanceof Types.ExternalType && !isDecimal(type));
  }

  public static boolean isBytes(Type type) {
    return type instanceof Types.BinaryType || type instanceof Types.FixedType;
  }

  public static boolean isNested(Type type) {
    return type instanceof Type.ComplexType;
  }

  public static boolean isInstant(Type type) {
    return type instanceof Types.TimestampType && ((Types.TimestampType) type).hasTimeZone();
  }

  /** The most characters or bytes of a value; {@link Integer#MAX_VALUE} where there is no bound. */
  public static int length(Type type) {
    if (type instanceof Types.VarCharType) {
      return ((Types.VarCharType) type).length();
    }
    if (type instanceof Types.FixedCharType) {
      return ((Types.FixedCharType) type).length();
    }
    if (type instanceof Types.FixedType) {
      return ((Types.FixedType) type).length();
    }
    return type instanceof Types.UUIDType ? 36 : Integer.MAX_VALUE;
  }

  /** The digits after the second of a time or timestamp, or the given number if it names none. */
  public static int fraction(Type type, int unstated) {
    if (type instanceof Types.TimeType && ((Types.TimeType) type).hasPrecisionSet()) {
      return ((Types.TimeType) type).precision();
    }
    if (type instanceof Types.TimestampType && ((Types.TimestampType) type).hasPrecisionSet()) {
      return ((Types.TimestampType) type).precision();
    }
    return unstated;
  }

  /** The same kind of time or timestamp, with this many digits after the second. */
  public static Type withFraction(Type type, int digits) {
    if (type instanceof Types.TimeType) {
      return Types.TimeType.of(digits);
    }
    return isInstant(type)
        ? Types.TimestampType.withTimeZone(digits)
        : Types.TimestampType.withoutTimeZone(digits);
  }
}
