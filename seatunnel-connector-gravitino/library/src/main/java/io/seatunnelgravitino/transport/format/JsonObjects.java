package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects into the values of a row or a struct. */
final class JsonObjects {
  private final FieldIndex fields;
  private final JsonValues.Reader[] readers;
  private final Consumer<String> unknownFields;

  /** What one object held. */
  static final class Image {
    final @Nullable Object[] values;
    final boolean[] present;
    boolean hasUnknownFields;

    private Image(int width) {
      values = new Object[width];
      present = new boolean[width];
    }
  }

  JsonObjects(
      FieldIndex fields,
      Function<ColumnDefinition, JsonValues.Reader> readers,
      Consumer<String> unknownFields) {
    this.fields = fields;
    this.readers = fields.columns().stream().map(readers).toArray(JsonValues.Reader[]::new);
    this.unknownFields = unknownFields;
  }

  @Nullable Object[] readComplete(JsonParser json) throws IOException {
    Image image = read(json);
    fields.complete(image.values, image.present);
    return image.values;
  }

  Image read(JsonParser json) throws IOException {
    JsonValues.expect(json, JsonToken.START_OBJECT, "JSON object");
    Image image = new Image(readers.length);
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      int index = fields.indexOf(name);
      JsonToken token = json.nextToken();
      if (index < 0) {
        unknownFields.accept(name);
        image.hasUnknownFields = true;
        json.skipChildren();
        continue;
      }
      try {
        if (image.present[index]) {
          throw new Refusal("the record has two fields for it.");
        }
        image.present[index] = true;
        image.values[index] = token == JsonToken.VALUE_NULL ? null : readers[index].read(json);
      } catch (Refusal | BadRecord e) {
        throw BadRecord.within(fields.columns().get(index).name(), e);
      }
    }
    return image;
  }
}
