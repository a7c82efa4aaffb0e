package io.seatunnelgravitino.convert.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.io.BaseEncoding;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TypeKinds;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalTime;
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
    if (TypeKinds.isNested(type)) {
      return value -> Json.text(out -> writeJson(value, type, out));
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

  /** Writes any row value as JSON. Bytes are Base64; NaN and the infinities are strings. */
  public static void writeJson(@Nullable Object value, Type type, JsonGenerator out)
      throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (type instanceof Types.ListType) {
      out.writeStartArray();
      for (Object element : (Object[]) value) {
        writeJson(element, ((Types.ListType) type).elementType(), out);
      }
      out.writeEndArray();
    } else if (type instanceof Types.MapType) {
      Function<Object, String> keyText = of(((Types.MapType) type).keyType());
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        if (entry.getKey() == null) {
          throw new Refusal("a map has a null key, which JSON cannot hold.");
        }
        out.writeFieldName(keyText.apply(entry.getKey()));
        writeJson(entry.getValue(), ((Types.MapType) type).valueType(), out);
      }
      out.writeEndObject();
    } else if (type instanceof Types.StructType) {
      Types.StructType.Field[] fields = ((Types.StructType) type).fields();
      out.writeStartObject();
      for (int i = 0; i < fields.length; i++) {
        out.writeFieldName(fields[i].name());
        writeJson(((SeaTunnelRow) value).getField(i), fields[i].type(), out);
      }
      out.writeEndObject();
    } else if (value instanceof byte[]) {
      out.writeBinary((byte[]) value);
    } else if (value instanceof Boolean) {
      out.writeBoolean((Boolean) value);
    } else if (value instanceof BigDecimal
        || (value instanceof Number && Double.isFinite(((Number) value).doubleValue()))) {
      out.writeNumber(of(type).apply(value));
    } else {
      out.writeString(of(type).apply(value));
    }
  }
}
