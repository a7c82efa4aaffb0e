package io.seatunnelgravitino.transport.format;

import com.google.common.base.CharMatcher;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Base64;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Reads a primitive from the text of a cell or a JSON string. Functions throw {@link Refusal}. */
final class ScalarParser {
  private static final Pattern NUMERIC =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,5})?|NaN|[+-]?Infinity");
  private static final Pattern PUNCTUATED = Pattern.compile("[+-]?[\\d.,'\\h]+");
  private static final CharMatcher SPACE = CharMatcher.whitespace();

  /** A double holds every decimal of this many characters to its last digit. */
  private static final int SURELY_EXACT_DOUBLE = 15;

  private ScalarParser() {}

  /** Whether spaces, and the empty string, are values of the type. */
  static boolean isFreeText(Type type) {
    return TypeKinds.isText(type)
        && !(type instanceof Types.UUIDType)
        && !type.equals(TypeKinds.UNBOUNDED_DECIMAL);
  }

  static Function<String, Object> of(Type type, FormatOptions formatOptions) {
    if (isFreeText(type)) {
      UnaryOperator<Object> check = Conversions.check(type);
      return text -> check.apply(wellFormed(text, formatOptions));
    }
    Function<String, Object> parser = parser(type, formatOptions);
    return text -> parser.apply(SPACE.trimFrom(text));
  }

  static String wellFormed(String text, FormatOptions formatOptions) {
    if (!FormatOptions.isWellFormed(text)) {
      throw Values.refusal(text, formatOptions.encodingAdvice());
    }
    return text;
  }

  private static Function<String, Object> parser(Type type, FormatOptions formatOptions) {
    if (TypeKinds.isNumber(type) || type.equals(TypeKinds.UNBOUNDED_DECIMAL)) {
      return punctuated(plainNumber(type), formatOptions);
    }
    if (type instanceof Type.DateTimeType) {
      return new TimeParser(type, formatOptions)::parse;
    }
    if (type instanceof Types.NullType) {
      return text -> {
        throw Values.refusal(text, "is in a column that holds only NULL");
      };
    }
    Function<String, Object> strict = TextParser.of(type);
    if (type instanceof Types.BooleanType) {
      return text -> strict.apply(yesOrNo(text));
    }
    if (TypeKinds.isBytes(type)) {
      UnaryOperator<Object> check = Conversions.check(type);
      return text -> text.startsWith("\\x") ? strict.apply(text) : check.apply(base64(text));
    }
    return strict;
  }

  /** A number as programs write it, with a point and no grouping. */
  static Function<String, Object> plainNumber(Type type) {
    if (type.equals(TypeKinds.UNBOUNDED_DECIMAL)) {
      return text -> {
        if (!NUMERIC.matcher(text).matches()) {
          throw Values.refusal(text, "is not a number");
        }
        return text;
      };
    }
    Function<String, Object> strict = TextParser.of(type);
    if (type instanceof Types.DoubleType) {
      return text -> isShortDecimal(text) ? Double.valueOf(text) : strict.apply(text);
    }
    return strict;
  }

  private static boolean isShortDecimal(String text) {
    int digits = 0;
    int points = 0;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c != '.' || ++points > 1) {
        return false;
      }
    }
    return digits > 0 && digits <= SURELY_EXACT_DOUBLE;
  }

  /** 1,234 is a thousand or about one: only the job can say which. */
  private static Function<String, Object> punctuated(
      Function<String, Object> plain, FormatOptions formatOptions) {
    Character point = formatOptions.decimalSeparator().orElse(null);
    if (point == null) {
      return text -> {
        try {
          return plain.apply(text);
        } catch (Refusal refusal) {
          if (PUNCTUATED.matcher(text).matches() && !NUMERIC.matcher(text).matches()) {
            throw Values.refusal(
                text,
                "has a comma or grouped digits. Say which sign starts the fraction, as in"
                    + " options { decimal_separator = \",\" }");
          }
          throw refusal;
        }
      };
    }
    Pattern group = Pattern.compile(point == '.' ? "[,'\\h]" : "[.'\\h]");
    Pattern grouped =
        Pattern.compile("[+-]?[1-9]\\d{0,2}(" + group + "\\d{3}){1,40}([" + point + "]\\d*)?");
    return text -> {
      Matcher separators = group.matcher(text);
      if (separators.find() && !grouped.matcher(text).matches()) {
        throw Values.refusal(text, "is not a number with the decimal_separator '" + point + "'");
      }
      return plain.apply(separators.replaceAll("").replace(point, '.'));
    };
  }

  private static String yesOrNo(String text) {
    if (text.equalsIgnoreCase("yes") || text.equalsIgnoreCase("y")) {
      return "true";
    }
    return text.equalsIgnoreCase("no") || text.equalsIgnoreCase("n") ? "false" : text;
  }

  static byte[] base64(String text) {
    try {
      if (text.length() % 4 == 0) {
        return Base64.getDecoder().decode(text);
      }
    } catch (IllegalArgumentException e) {
      throw Values.refusal(text, "is not Base64 (" + e.getMessage() + ")");
    }
    throw Values.refusal(text, "is not bytes: those are padded Base64, or \\x and hex digits");
  }
}
