package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.CharMatcher;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Canal's flat messages: rows in {@code data}, and what an update changed in {@code old}. */
final class CanalJson extends JsonDialect {
  private static final CharMatcher ONE_BYTE = CharMatcher.inRange('\u0000', '\u00FF');

  private final JsonObjects images;

  CanalJson(RowAssembler rows) {
    super(rows);
    images = new JsonObjects(rows.fields, this::reader, rows.unknownFields);
  }

  @Override
  void readObject(JsonParser json, List<SeaTunnelRow> out) throws IOException {
    List<JsonObjects.Image> data = new ArrayList<>();
    List<JsonObjects.Image> old = new ArrayList<>();
    String type = "none";
    boolean ddl = false;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      if (token != JsonToken.VALUE_NULL && (name.equals("data") || name.equals("old"))) {
        JsonValues.expect(json, JsonToken.START_ARRAY, "list of rows");
        while (json.nextToken() != JsonToken.END_ARRAY) {
          (name.equals("data") ? data : old).add(images.read(json));
        }
      } else {
        type = name.equals("type") ? json.getText() : type;
        ddl |= name.equals("isDdl") && token == JsonToken.VALUE_TRUE;
        json.skipChildren();
      }
    }
    if (type.equals("TRUNCATE")) {
      throw BadRecord.because("the source table was truncated, which no row can express.");
    }
    if (!ddl && !type.equals("QUERY")) {
      emit(type, data, old, out);
    }
  }

  private void emit(
      String type,
      List<JsonObjects.Image> data,
      List<JsonObjects.Image> old,
      List<SeaTunnelRow> out) {
    boolean update = type.equals("UPDATE") && (old.isEmpty() || old.size() == data.size());
    if (data.isEmpty() || !(update || type.equals("INSERT") || type.equals("DELETE"))) {
      throw BadRecord.because(
          String.format(
              "it is not a Canal change: it has type %s, %d rows in data and %d in old.",
              FieldIndex.shown(type), data.size(), old.size()));
    }
    for (int i = 0; i < data.size(); i++) {
      JsonObjects.Image row = data.get(i);
      if (update && !old.isEmpty()) {
        JsonObjects.Image before = old.get(i);
        for (int column = 0; column < row.values.length; column++) {
          if (!before.present[column]) {
            before.values[column] = row.values[column];
          }
        }
        out.add(rows.partial(RowKind.UPDATE_BEFORE, before));
      }
      out.add(
          type.equals("DELETE")
              ? rows.partial(RowKind.DELETE, row)
              : rows.complete(update ? RowKind.UPDATE_AFTER : RowKind.INSERT, row));
    }
  }

  /** Canal writes bytes as one character each. */
  private JsonValues.Reader reader(ColumnDefinition column) {
    if (!TypeKinds.isBytes(column.dataType())) {
      return values.of(column.dataType(), column.name());
    }
    UnaryOperator<Object> check = Conversions.check(column.dataType());
    return json -> {
      JsonValues.expect(json, JsonToken.VALUE_STRING, "string of bytes");
      if (!ONE_BYTE.matchesAllOf(json.getText())) {
        throw Values.refusal(json.getText(), "is not a string of bytes");
      }
      return check.apply(json.getText().getBytes(StandardCharsets.ISO_8859_1));
    };
  }
}
