package io.seatunnelgravitino.e2e.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives equal values one spelling, whichever system printed them: {@code t} and {@code 1}, {@code
 * 1.50} and {@code 1.5}. It shares no code with the connector, and never rounds.
 */
final class Spelling {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final Pattern DATE_TIME =
      Pattern.compile("([+-]?\\d{4,})(-\\d\\d-\\d\\d)(?:[ T]([\\d:.]+))?(Z|\\+00(?::00)?)?( BC)?");
  private static final Pattern ARRAY_TOKEN =
      Pattern.compile("[{},]|\"((?:[^\"\\\\]|\\\\.)*+)\"|[^{},]+", Pattern.DOTALL);

  private Spelling() {}

  /** The value of a source column, as printed from a column of the kind {@code held}. */
  static @Nullable String of(Snapshot.Column source, Kind held, @Nullable String text) {
    if (text == null) {
      return null;
    }
    try {
      if (!source.list()) {
        return scalar(source.kind(), held, text);
      }
      return text.startsWith("{")
          ? postgresqlArray(source.kind(), text)
          : list(source.kind(), json(text));
    } catch (IllegalArgumentException | IllegalStateException notOfThatKind) {
      return text;
    }
  }

  private static String scalar(Kind kind, Kind held, String text) {
    return switch (kind) {
      case TEXT -> held == Kind.BYTES ? new String(bytes(text), UTF_8) : text;
      case PADDED -> text.replaceAll(" +$", "");
      case NUMBER -> number(text);
      case MONEY -> number(text.replaceAll("[$,]", ""));
      // A double may hold a float, but then it must be exactly that float.
      case FLOAT ->
          String.valueOf(held == Kind.DOUBLE ? Double.parseDouble(text) : Float.parseFloat(text));
      case DOUBLE ->
          String.valueOf(held == Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text));
      case BOOLEAN -> truth(text);
      case BITS -> bits(held, text);
      case BYTES -> HexFormat.of().formatHex(bytes(text));
      case TIME -> time(text);
      case LOCAL, INSTANT -> dateTime(kind, text);
      case JSON -> document(json(text));
    };
  }

  private static String number(String text) {
    return new BigDecimal(text).stripTrailingZeros().toPlainString();
  }

  private static String truth(String text) {
    return Map.of("t", "1", "true", "1", "f", "0", "false", "0").getOrDefault(text, text);
  }

  private static String bits(Kind held, String text) {
    if (text.startsWith("\\x")) {
      return new BigInteger(1, bytes(text)).toString();
    }
    return held == Kind.NUMBER ? number(text) : new BigInteger(truth(text), 2).toString();
  }

  /** Hex, or the Base64 that JSON uses. */
  private static byte[] bytes(String text) {
    return text.startsWith("\\x")
        ? HexFormat.of().parseHex(text.substring(2))
        : Base64.getDecoder().decode(text);
  }

  private static String time(String text) {
    return text.matches("\\d\\d:\\d\\d")
        ? text + ":00"
        : text.replaceAll("(\\.\\d*?)0+$", "$1").replaceAll("\\.$", "");
  }

  private static String dateTime(Kind kind, String text) {
    Matcher parts = DATE_TIME.matcher(text);
    // A zone on a value that had none is a change of meaning.
    if (!parts.matches() || (kind == Kind.LOCAL && parts.group(4) != null)) {
      return text;
    }
    int year = Integer.parseInt(parts.group(1));
    return (parts.group(5) == null ? year : 1 - year)
        + parts.group(2)
        + " "
        + time(Objects.toString(parts.group(3), "00:00"));
  }

  private static JsonNode json(String text) {
    return Unchecked.get(() -> JSON.readTree(text));
  }

  private static String document(JsonNode node) {
    if (node.isObject()) {
      return node.propertyStream()
          .map(field -> quoted(field.getKey()) + ":" + document(field.getValue()))
          .sorted()
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (node.isArray()) {
      return node.valueStream().map(Spelling::document).collect(Collectors.joining(",", "[", "]"));
    }
    return node.isNumber() ? number(node.asText()) : node.toString();
  }

  private static String list(Kind kind, JsonNode node) {
    if (node.isArray()) {
      return node.valueStream()
          .map(element -> list(kind, element))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return node.isNull() ? "NULL" : quoted(scalar(kind, kind, node.asText()));
  }

  private static String postgresqlArray(Kind kind, String text) {
    return ARRAY_TOKEN
        .matcher(text)
        .results()
        .map(
            token -> {
              if (token.group().matches("[{},]|NULL")) {
                return token.group();
              }
              String element =
                  token.group(1) == null
                      ? token.group()
                      : token.group(1).replaceAll("(?s)\\\\(.)", "$1");
              return quoted(scalar(kind, kind, element));
            })
        .collect(Collectors.joining());
  }

  private static String quoted(String text) {
    return JSON.getNodeFactory().textNode(text).toString();
  }
}
