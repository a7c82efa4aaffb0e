package io.seatunnelgravitino.convert.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.io.BaseEncoding;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeVisitor;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** The text of a value, from which {@link TextParser} gets it back. Nested values are JSON. */
public final class ValueText {
  static final BaseEncoding HEX = BaseEncoding.base16().lowerCase().ignoreCase();

  private ValueText() {}

  public static Function<Object, String> of(Type type) {
    if (!TypeVisitor.members(type).isEmpty()) {
      JsonWriter writer = jsonWriter(type);
      return value -> Json.text(out -> writer.write(value, out));
    }
    if (TypeKinds.isBytes(type)) {
      return value -> hex((byte[]) value);
    }
    if (TypeKinds.isDecimal(TypeKinds.signed(type))) {
      return value -> ((BigDecimal) value).toPlainString();
    }
    if (type instanceof Types.TimeType) {
      return value -> TimeText.format((LocalTime) value);
    }
    if (type instanceof Types.TimestampType) {
      String zone = TypeKinds.isInstant(type) ? "Z" : "";
      return value -> TimeText.format(Instants.toUtc(value), 'T') + zone;
    }
    return Object::toString;
  }

  static String hex(byte[] bytes) {
    return "\\x" + HEX.encode(bytes);
  }

  /** Writes the row values of one type as JSON. */
  public interface JsonWriter {
    void writeNonNull(Object value, JsonGenerator out) throws IOException;

    default void write(@Nullable Object value, JsonGenerator out) throws IOException {
      if (value == null) {
        out.writeNull();
      } else {
        writeNonNull(value, out);
      }
    }
  }

  /** Bytes are Base64; NaN and the infinities are strings. */
  public static JsonWriter jsonWriter(Type type) {
    return new JsonWriters().visit(type);
  }

  private static final class JsonWriters extends TypeVisitor<JsonWriter> {
    @Override
    protected JsonWriter leaf(Type type) {
      Function<Object, String> text = of(type);
      return (value, out) -> {
        if (value instanceof byte[]) {
          out.writeBinary((byte[]) value);
        } else if (value instanceof Boolean) {
          out.writeBoolean((Boolean) value);
        } else if (value instanceof BigDecimal
            || (value instanceof Number && Double.isFinite(((Number) value).doubleValue()))) {
          out.writeNumber(text.apply(value));
        } else {
          out.writeString(text.apply(value));
        }
      };
    }

    @Override
    protected JsonWriter list(Types.ListType list, JsonWriter elements) {
      return (value, out) -> {
        out.writeStartArray();
        for (Object element : (Object[]) value) {
          elements.write(element, out);
        }
        out.writeEndArray();
      };
    }

    @Override
    protected JsonWriter map(Types.MapType map, JsonWriter keys, JsonWriter values) {
      Function<Object, String> keyText = of(map.keyType());
      return (value, out) -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          if (entry.getKey() == null) {
            throw new Refusal("a map has a null key, which JSON cannot hold.");
          }
          out.writeFieldName(keyText.apply(entry.getKey()));
          values.write(entry.getValue(), out);
        }
        out.writeEndObject();
      };
    }

    @Override
    protected JsonWriter struct(Types.StructType struct, List<JsonWriter> writers) {
      Types.StructType.Field[] fields = struct.fields();
      return (value, out) -> {
        out.writeStartObject();
        for (int i = 0; i < fields.length; i++) {
          out.writeFieldName(fields[i].name());
          writers.get(i).write(((SeaTunnelRow) value).getField(i), out);
        }
        out.writeEndObject();
      };
    }
  }
}
