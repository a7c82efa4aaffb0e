package io.seatunnelgravitino.convert.value;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;

/** Reads a primitive from text, strictly: what is not exactly a value of the type is refused. */
public final class TextParser {
  /** A longer number fits no type, and would only cost time. */
  private static final int MAX_NUMBER_LENGTH = 2_000;

  private static final Pattern NOT_FINITE = Pattern.compile("NaN|[+-]?Infinity");

  private TextParser() {}

  /** Bytes are {@code \x} and hex digits. The function throws {@link Refusal}. */
  public static Function<String, Object> of(Type type) {
    Function<String, Object> read = unchecked(type);
    UnaryOperator<Object> check = Conversions.check(type);
    return text -> check.apply(read.apply(text));
  }

  static Function<String, Object> unchecked(Type type) {
    if (TypeKinds.isText(type)) {
      return text -> text;
    }
    if (TypeKinds.isNumber(type)) {
      return text -> number(text, type);
    }
    switch (type.name()) {
      case BOOLEAN:
        return TextParser::bool;
      case DATE:
        return TimeText::parseDate;
      case TIME:
        return TimeText::parseTime;
      case TIMESTAMP:
        return TypeKinds.isInstant(type) ? TimeText::parseInstant : TimeText::parseTimestamp;
      case FIXED:
      case BINARY:
        return TextParser::bytes;
      default:
        throw new Refusal("text cannot be read as " + TypeNames.print(type) + ".");
    }
  }

  private static Number number(String text, Type type) {
    Long whole = com.google.common.primitives.Longs.tryParse(text);
    if (whole != null && !(whole == 0 && TypeKinds.isFloating(type))) {
      return whole;
    }
    if (text.length() > MAX_NUMBER_LENGTH) {
      throw Values.doesNotFit(text, type);
    }
    try {
      BigDecimal value = new BigDecimal(text);
      // Only a double keeps the sign of zero.
      return value.signum() == 0 && TypeKinds.isFloating(type)
          ? (Number) Double.valueOf(text)
          : value;
    } catch (NumberFormatException notADecimal) {
      if (TypeKinds.isFloating(type) && NOT_FINITE.matcher(text).matches()) {
        return Double.valueOf(text);
      }
      throw Values.doesNotFit(text, type);
    }
  }

  private static Boolean bool(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("t") || text.equals("1")) {
      return true;
    }
    if (text.equalsIgnoreCase("false") || text.equalsIgnoreCase("f") || text.equals("0")) {
      return false;
    }
    throw Values.refusal(text, "is not a boolean");
  }

  private static byte[] bytes(String text) {
    try {
      if (text.startsWith("\\x")) {
        return ValueText.HEX.decode(text.substring(2));
      }
    } catch (IllegalArgumentException notHex) {
      throw Values.refusal(text, "has other than pairs of hex digits after \\x");
    }
    throw Values.refusal(text, "is not bytes, which are written as \\x and hex digits");
  }
}
