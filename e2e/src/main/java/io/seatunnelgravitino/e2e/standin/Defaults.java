package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Optional;
import java.util.stream.Collectors;

/** Column defaults on their way between Gravitino's JSON and SQL. */
final class Defaults {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("yyyy-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter();

  private Defaults() {}

  static JsonNode literal(String type, Object value) {
    return Json.object()
        .put("type", "literal")
        .put("dataType", type)
        .put("value", value.toString());
  }

  static JsonNode nullLiteral() {
    return literal("null", "NULL");
  }

  static JsonNode currentTimestamp() {
    ObjectNode function =
        Json.object().put("type", "function").put("funcName", "current_timestamp");
    function.putArray("funcArgs");
    return function;
  }

  static JsonNode unparsed(String sql) {
    return Json.object().put("type", "unparsed").put("unparsedExpression", sql);
  }

  /** Reads text as a literal of a number, date or time type; empty for any other type. */
  static Optional<JsonNode> parse(TypeName type, String text) {
    String name = type.toString();
    return Optional.ofNullable(
        switch (type.name()) {
          case "byte", "short", "integer", "long" -> literal(name, new BigInteger(text));
          case "float" -> literal(name, Float.valueOf(text));
          case "double" -> literal(name, Double.valueOf(text));
          case "decimal" -> {
            int scale = Integer.parseInt(name.replaceAll(".*,|\\)", ""));
            yield literal(name, new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP));
          }
          case "date" -> literal("date", LocalDate.parse(text));
          case "time" -> literal("time", LocalTime.parse(text));
          case "timestamp", "timestamp_tz" ->
              literal("timestamp", LocalDateTime.parse(text, TIMESTAMP));
          default -> null;
        });
  }

  /** The DEFAULT clause, or nothing. Like Gravitino, it escapes nothing. */
  static String clause(JsonNode value) {
    return value.isObject() ? " DEFAULT " + sql(value) : "";
  }

  static String sql(JsonNode value) {
    return switch (value.path("type").asText()) {
      case "function" -> {
        String function = value.path("funcName").asText();
        String arguments =
            value
                .path("funcArgs")
                .valueStream()
                .map(argument -> argument.path("value").asText())
                .collect(Collectors.joining(", "));
        yield function.equalsIgnoreCase("current_timestamp")
            ? "CURRENT_TIMESTAMP"
            : "(" + function + "(" + arguments + "))";
      }
      case "literal" -> literalSql(TypeName.of(value.path("dataType")), value.path("value"));
      default ->
          throw Rejection.illegal(
              "Not a supported column default value: UnparsedExpressionImpl{unparsedExpression='"
                  + value.path("unparsedExpression").asText()
                  + "'}");
    };
  }

  private static String literalSql(TypeName type, JsonNode value) {
    String text = value.asText();
    if (type.name().equals("null")) {
      return "NULL";
    }
    if (type.isNumeric() && !text.isBlank()) {
      return text;
    }
    return "'" + (type.name().startsWith("timestamp") ? text.replace('T', ' ') : text) + "'";
  }
}
