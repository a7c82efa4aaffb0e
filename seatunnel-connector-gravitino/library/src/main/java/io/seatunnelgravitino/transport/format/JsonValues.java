package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeVisitor;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Builds, once for each type, the code that takes its value off a JSON parser. */
final class JsonValues {
  private final FormatOptions options;
  private final Consumer<String> unknownFields;

  /** Reads the value at the parser's token, which is not null. Throws Refusal or BadRecord. */
  interface Reader {
    Object read(JsonParser json) throws IOException;
  }

  JsonValues(FormatOptions options, Consumer<String> unknownFields) {
    this.options = options;
    this.unknownFields = unknownFields;
  }

  /** Whether the column's text is itself JSON, as with PostgreSQL's jsonb. */
  static boolean holdsJson(ColumnDefinition column) {
    Type type = column.dataType();
    String name =
        type instanceof Types.ExternalType
            ? ((Types.ExternalType) type).catalogString()
            : column.nativeType();
    return TypeKinds.isText(type) && name != null && name.matches("(?i)jsonb?");
  }

  /** In a JSON column, a string is a document too, and keeps its quotes. */
  Reader ofColumn(ColumnDefinition column) {
    return holdsJson(column)
        ? json -> ScalarParser.wellFormed(document(json), options)
        : of(column.dataType(), column.name());
  }

  Reader of(Type type, String column) {
    return new Readers(column).visit(type);
  }

  private final class Readers extends TypeVisitor<Reader> {
    private final String column;

    Readers(String column) {
      this.column = column;
    }

    @Override
    protected Reader leaf(Type type) {
      return scalar(type);
    }

    @Override
    protected Reader list(Types.ListType list, Reader elements) {
      Object[] empty = (Object[]) Array.newInstance(EngineTypes.valueClass(list.elementType()), 0);
      return json -> {
        expect(json, JsonToken.START_ARRAY, "list");
        List<@Nullable Object> values = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          try {
            values.add(member(json, elements, list.elementNullable()));
          } catch (Refusal | BadRecord e) {
            throw BadRecord.within("[" + values.size() + "]", e);
          }
        }
        return values.toArray(empty);
      };
    }

    @Override
    protected Reader map(Types.MapType map, Reader keyAsValue, Reader values) {
      Function<String, Object> keys = ScalarParser.of(map.keyType(), options);
      return json -> {
        expect(json, JsonToken.START_OBJECT, "map");
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          try {
            Object key = keys.apply(name);
            if (entries.containsKey(key)) {
              throw new Refusal("the key occurs twice.");
            }
            json.nextToken();
            entries.put(key, member(json, values, map.valueNullable()));
          } catch (Refusal | BadRecord e) {
            throw BadRecord.within("[" + FieldIndex.shown(name) + "]", e);
          }
        }
        return entries;
      };
    }

    @Override
    protected Reader struct(Types.StructType struct, List<Reader> readers) {
      // An unknown field is named by the structs around it, without the lists and maps.
      StringBuilder prefix = new StringBuilder(column).append('.');
      for (int i = 0; i < path().size(); i++) {
        if (parents().get(i) instanceof Types.StructType) {
          prefix.append(path().get(i)).append('.');
        }
      }
      FieldIndex fields = FieldIndex.of(struct);
      JsonObjects objects =
          new JsonObjects(
              fields,
              field -> readers.get(fields.columns().indexOf(field)),
              name -> unknownFields.accept(prefix + name));
      return json -> new SeaTunnelRow(objects.readComplete(json));
    }
  }

  private Reader scalar(Type type) {
    Function<String, Object> fromText = ScalarParser.of(type, options);
    if (ScalarParser.isFreeText(type)) {
      return json ->
          fromText.apply(json.currentToken().isStructStart() ? document(json) : json.getText());
    }
    if (TypeKinds.isNumber(type) || type.equals(TypeKinds.UNBOUNDED_DECIMAL)) {
      return number(type, fromText);
    }
    boolean onlyStrings = TypeKinds.isBytes(type);
    return json -> {
      JsonToken token = json.currentToken();
      if (token.isStructStart() || (onlyStrings && token != JsonToken.VALUE_STRING)) {
        throw mismatch(json, TypeNames.print(type));
      }
      return fromText.apply(json.getText());
    };
  }

  private static Reader number(Type type, Function<String, Object> fromText) {
    Function<String, Object> plain = ScalarParser.plainNumber(type);
    UnaryOperator<Object> fromLong =
        TypeKinds.isExactNumber(type) ? Conversions.of(Types.LongType.get(), type) : null;
    return json -> {
      JsonToken token = json.currentToken();
      // Eighteen digits always fit a long.
      if (fromLong != null && token == JsonToken.VALUE_NUMBER_INT && json.getTextLength() <= 18) {
        return fromLong.apply(json.getLongValue());
      }
      if (token.isNumeric()) {
        return plain.apply(json.getText());
      }
      if (token != JsonToken.VALUE_STRING) {
        throw mismatch(json, "number");
      }
      return fromText.apply(json.getText());
    };
  }

  private static @Nullable Object member(JsonParser json, Reader reader, boolean nullable)
      throws IOException {
    if (json.currentToken() != JsonToken.VALUE_NULL) {
      return reader.read(json);
    }
    if (!nullable) {
      throw new Refusal("the value is null, which the type does not allow.");
    }
    return null;
  }

  static void expect(JsonParser json, JsonToken token, String what) throws IOException {
    if (json.currentToken() != token) {
      throw mismatch(json, what);
    }
  }

  private static Refusal mismatch(JsonParser json, String what) throws IOException {
    return Values.refusal(document(json), "is not a " + what);
  }

  /** The value at the parser as JSON on one line, with its numbers spelt as they came. */
  static String document(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = RecordLimits.JSON.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = json.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          out.writeNumber(json.getText());
        } else {
          out.copyCurrentEvent(json);
        }
      } while (depth > 0 && json.nextToken() != null);
    }
    return text.toString();
  }

  /** Reads text that holds exactly one JSON value. */
  static Object readWhole(String text, Reader reader) {
    try (JsonParser json = RecordLimits.JSON.createParser(text)) {
      Object value = json.nextToken() == null ? null : reader.read(json);
      if (value == null || json.nextToken() != null) {
        throw Values.refusal(text, "is not one JSON value");
      }
      return value;
    } catch (IOException e) {
      throw Values.refusal(text, "is not JSON, in which lists, maps and structs are written");
    }
  }
}
