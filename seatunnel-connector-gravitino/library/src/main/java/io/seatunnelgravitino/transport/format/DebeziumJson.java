package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.convert.value.TimeText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TypeKinds;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Debezium's change events, with or without the schema that Kafka Connect puts around them. */
final class DebeziumJson extends JsonDialect {
  private static final String UNAVAILABLE = "__debezium_unavailable_value";
  private static final Pattern COUNTED_TIME =
      Pattern.compile(
          "(?:io\\.debezium\\.time|org\\.apache\\.kafka\\.connect\\.data)\\."
              + "(Micro|Nano)?(Date|Time|Timestamp)");

  private final JsonObjects images;

  /** By column: the fields of this message's schema that name a logical type. */
  private final Map<String, JsonNode> logicalTypes = new HashMap<>();

  private boolean readingNewValues;

  DebeziumJson(RowAssembler rows) {
    super(rows);
    images = new JsonObjects(rows.fields, this::reader, rows.unknownFields);
  }

  @Override
  void readObject(JsonParser json, List<SeaTunnelRow> out) throws IOException {
    logicalTypes.clear();
    readEnvelope(json, out);
  }

  private void readEnvelope(JsonParser json, List<SeaTunnelRow> out) throws IOException {
    JsonObjects.Image before = null;
    JsonObjects.Image after = null;
    String operation = null;
    boolean wrapped = false;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      boolean isNull = json.nextToken() == JsonToken.VALUE_NULL;
      wrapped |= name.equals("payload");
      if (isNull) {
        continue;
      }
      readingNewValues = name.equals("after");
      if (name.equals("before")) {
        before = images.read(json);
      } else if (readingNewValues) {
        after = images.read(json);
      } else if (name.equals("op")) {
        JsonValues.expect(json, JsonToken.VALUE_STRING, "Debezium operation");
        operation = json.getText();
      } else if (name.equals("payload")) {
        JsonValues.expect(json, JsonToken.START_OBJECT, "Debezium payload");
        readEnvelope(json, out);
      } else if (name.equals("schema")) {
        if (wrapped) {
          throw BadRecord.because("its schema comes after its payload.");
        }
        noteLogicalTypes(Json.current(json));
      } else {
        json.skipChildren();
      }
    }
    if (!wrapped) {
      emit(String.valueOf(operation), before, after, out);
    }
  }

  private void emit(
      String operation,
      JsonObjects.@Nullable Image before,
      JsonObjects.@Nullable Image after,
      List<SeaTunnelRow> out) {
    if (after != null && (operation.equals("c") || operation.equals("r"))) {
      out.add(rows.complete(RowKind.INSERT, after));
    } else if (after != null && operation.equals("u")) {
      if (before != null) {
        out.add(rows.partial(RowKind.UPDATE_BEFORE, before));
      }
      out.add(rows.complete(RowKind.UPDATE_AFTER, after));
    } else if (before != null && operation.equals("d")) {
      out.add(rows.partial(RowKind.DELETE, before));
    } else if (operation.equals("t")) {
      throw BadRecord.because("the source table was truncated, which no row can express.");
    } else if (!operation.equals("m")) {
      throw BadRecord.because(
          "it is not a Debezium change: that has op c, r or u with after, or d with before, and"
              + " this has op "
              + FieldIndex.shown(operation)
              + ".");
    }
  }

  private void noteLogicalTypes(JsonNode schema) {
    for (JsonNode part : schema.path("fields")) {
      if (part.path("field").asText().equals("after")) {
        for (JsonNode field : part.path("fields")) {
          int index = field.has("name") ? rows.fields.indexOf(field.path("field").asText()) : -1;
          if (index >= 0) {
            logicalTypes.put(rows.column(index).name(), field);
          }
        }
      }
    }
  }

  private JsonValues.Reader reader(ColumnDefinition column) {
    Type type = column.dataType();
    JsonValues.Reader plain = values.of(type, column.name());
    if (TypeKinds.isNested(type)) {
      return plain;
    }
    Function<String, Object> fromText = ScalarParser.of(type, rows.formatOptions);
    String placeholder =
        TypeKinds.isBytes(type)
            ? Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8))
            : UNAVAILABLE;
    return json -> {
      if (readingNewValues
          && json.hasToken(JsonToken.VALUE_STRING)
          && placeholder.equals(json.getText())) {
        throw new Refusal(
            "Debezium left this unchanged value out. Set REPLICA IDENTITY FULL on its table.");
      }
      JsonNode logical = logicalTypes.get(column.name());
      String text = logical == null ? null : logicalText(logical, json);
      if (text == null && type instanceof Types.DateType && json.currentToken().isNumeric()) {
        text = countedText(json, null, "Date");
      }
      return text == null ? plain.read(json) : fromText.apply(text);
    };
  }

  /** Null where the value is written as it reads. */
  private static @Nullable String logicalText(JsonNode field, JsonParser json) throws IOException {
    String name = field.path("name").asText();
    if (name.endsWith(".data.Decimal") && json.hasToken(JsonToken.VALUE_STRING)) {
      return decimalText(json.getText(), field.path("parameters").path("scale"));
    }
    if (name.endsWith(".VariableScaleDecimal")) {
      JsonNode decimal = Json.current(json);
      return decimalText(decimal.path("value").asText(), decimal.path("scale"));
    }
    Matcher time = COUNTED_TIME.matcher(name);
    return time.matches() ? countedText(json, time.group(1), time.group(2)) : null;
  }

  private static String decimalText(String base64, JsonNode scale) {
    byte[] unscaled = ScalarParser.base64(base64);
    if (unscaled.length == 0 || unscaled.length > 1_000 || !scale.asText().matches("-?\\d{1,4}")) {
      throw Values.refusal(base64, "is not a decimal with the scale '" + scale.asText() + "'");
    }
    return new BigDecimal(new BigInteger(unscaled), scale.asInt()).toPlainString();
  }

  private static String countedText(JsonParser json, @Nullable String prefix, String kind)
      throws IOException {
    JsonValues.expect(json, JsonToken.VALUE_NUMBER_INT, "whole number");
    ChronoUnit unit =
        prefix == null
            ? ChronoUnit.MILLIS
            : prefix.equals("Micro") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    BigDecimal count = json.getDecimalValue();
    LocalDateTime reading =
        TimeParser.sinceEpoch(count, kind.equals("Date") ? ChronoUnit.DAYS : unit);
    if (kind.equals("Time")) {
      return TimeText.format(TimeParser.sinceMidnight(reading, count));
    }
    return kind.equals("Date") ? reading.toLocalDate().toString() : TimeText.format(reading, 'T');
  }
}
