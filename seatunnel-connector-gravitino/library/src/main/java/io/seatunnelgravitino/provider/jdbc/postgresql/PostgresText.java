package io.seatunnelgravitino.provider.jdbc.postgresql;

import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.convert.value.Instants;
import io.seatunnelgravitino.convert.value.SourceText;
import io.seatunnelgravitino.convert.value.TimeText;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import java.lang.reflect.Array;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Values in PostgreSQL's own text forms, both ways. */
final class PostgresText {
  private static final String BEFORE_OUR_ERA = " BC";

  private static final Pattern QUOTED_CONSTANT =
      Pattern.compile("'((?:[^']|'')*+)'(?:::[\\w .\"]+(?:\\([\\d,]+\\))?[a-z ]*(?:\\[\\])?)*");

  private PostgresText() {}

  /** The text of a default that is one quoted constant, with or without casts. */
  static Optional<String> quotedConstant(String sql) {
    Matcher quoted = QUOTED_CONSTANT.matcher(sql);
    return quoted.matches() ? Optional.of(quoted.group(1).replace("''", "'")) : Optional.empty();
  }

  static Function<String, Object> parser(Type type) {
    if (type instanceof Types.ListType) {
      Type element = ((Types.ListType) type).elementType();
      Function<String, Object> parser = parser(element);
      Class<?> elementClass = EngineTypes.valueClass(element);
      return text -> parseArray(text, parser, elementClass);
    }
    Function<String, Object> plain = SourceText.parser(type);
    if (type instanceof Types.DateType || type instanceof Types.TimestampType) {
      return text -> plain.apply(text.endsWith(BEFORE_OUR_ERA) ? isoYear(text) : text);
    }
    return plain;
  }

  /** 1 BC is year 0. */
  private static String isoYear(String text) {
    int dash = text.indexOf('-');
    return String.format(Locale.ROOT, "-%04d", Integer.parseInt(text.substring(0, dash)) - 1)
        + text.substring(dash, text.length() - BEFORE_OUR_ERA.length());
  }

  private static Object parseArray(
      String text, Function<String, Object> parser, Class<?> elementClass) {
    if (text.startsWith("{{") || text.startsWith("[")) {
      throw Values.refusal(
          text, "has more than one dimension or bounds of its own, which a list has not");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    StringBuilder element = new StringBuilder();
    for (int i = 1; i < text.length() - 1; i++) {
      boolean quoted = text.charAt(i) == '"';
      element.setLength(0);
      if (quoted) {
        for (i++; text.charAt(i) != '"'; i++) {
          element.append(text.charAt(text.charAt(i) == '\\' ? ++i : i));
        }
        i++;
      } else {
        for (; i < text.length() - 1 && text.charAt(i) != ','; i++) {
          element.append(text.charAt(i));
        }
      }
      String value = element.toString();
      elements.add(!quoted && value.equals("NULL") ? null : parser.apply(value));
    }
    return elements.toArray((Object[]) Array.newInstance(elementClass, 0));
  }

  static Function<Object, String> formatter(Type type) {
    if (type instanceof Types.ListType) {
      Function<Object, String> element = formatter(((Types.ListType) type).elementType());
      return value ->
          Arrays.stream((Object[]) value)
              .map(
                  item ->
                      item == null
                          ? "NULL"
                          : '"'
                              + element.apply(item).replace("\\", "\\\\").replace("\"", "\\\"")
                              + '"')
              .collect(Collectors.joining(",", "{", "}"));
    }
    if (type instanceof Types.DateType) {
      return value -> dated((LocalDate) value, "");
    }
    if (type instanceof Types.TimestampType) {
      String zone = TypeKinds.isInstant(type) ? "+00" : "";
      return value -> {
        LocalDateTime reading = Instants.toUtc(value);
        return dated(reading.toLocalDate(), " " + TimeText.format(reading.toLocalTime()) + zone);
      };
    }
    if (TypeKinds.isText(type)) {
      return value -> {
        if (((String) value).indexOf('\0') >= 0) {
          throw new Refusal(
              "a value has the character NUL, which PostgreSQL cannot store in text.",
              Types.BinaryType.get().simpleString());
        }
        return (String) value;
      };
    }
    return ValueText.of(type);
  }

  private static String dated(LocalDate date, String time) {
    int year = date.getYear();
    if (year > 0 && year <= 9999) {
      return date + time;
    }
    return String.format(
            Locale.ROOT,
            "%04d-%02d-%02d",
            year > 0 ? year : 1 - year,
            date.getMonthValue(),
            date.getDayOfMonth())
        + time
        + (year > 0 ? "" : BEFORE_OUR_ERA);
  }
}
