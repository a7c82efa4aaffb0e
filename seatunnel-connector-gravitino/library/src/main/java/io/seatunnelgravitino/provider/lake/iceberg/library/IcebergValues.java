package io.seatunnelgravitino.provider.lake.iceberg.library;

import io.seatunnelgravitino.convert.value.Instants;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeVisitor;
import io.seatunnelgravitino.provider.lake.NestedValues;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Types.ListType;
import org.apache.gravitino.rel.types.Types.MapType;
import org.apache.gravitino.rel.types.Types.StructType;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Between row values and those of Iceberg's generic records. No time zone plays a part. */
final class IcebergValues {
  /** The whole years whose microseconds since 1970 fit a long. */
  private static final int FIRST_YEAR = -290_307;

  private static final int LAST_YEAR = 294_246;

  private IcebergValues() {}

  static UnaryOperator<Object> encoder(Type type, FileFormat format) {
    switch (type.typeId()) {
      case STRING:
        return Values::wellFormed;
      case BINARY:
        return value -> ByteBuffer.wrap((byte[]) value);
      case UUID:
        return value -> {
          UUID uuid = UUID.fromString((String) value);
          return format == FileFormat.PARQUET ? UUIDUtil.convert(uuid) : uuid;
        };
      case DATE:
        return value -> {
          long day = ((LocalDate) value).toEpochDay();
          return inRange(value, day == (int) day);
        };
      case TIMESTAMP:
        boolean instant = ((Types.TimestampType) type).shouldAdjustToUTC();
        return value -> {
          LocalDateTime reading = Instants.toUtc(value);
          inRange(value, reading.getYear() >= FIRST_YEAR && reading.getYear() <= LAST_YEAR);
          return instant ? reading.atOffset(ZoneOffset.UTC) : reading;
        };
      case LIST:
        UnaryOperator<Object> element = encoder(type.asListType().elementType(), format);
        return value -> NestedValues.list(Arrays.asList((Object[]) value), element);
      case MAP:
        UnaryOperator<Object> keys = encoder(type.asMapType().keyType(), format);
        UnaryOperator<Object> values = encoder(type.asMapType().valueType(), format);
        return value -> NestedValues.map((Map<?, ?>) value, keys, values);
      case STRUCT:
        return structEncoder(type.asStructType(), format);
      default:
        return value -> value;
    }
  }

  private static Object inRange(Object value, boolean fits) {
    if (!fits) {
      throw Values.refusal(value, "is too far from 1970 for Iceberg");
    }
    return value;
  }

  private static UnaryOperator<Object> structEncoder(Types.StructType type, FileFormat format) {
    List<UnaryOperator<Object>> encoders = new ArrayList<>();
    type.fields().forEach(field -> encoders.add(encoder(field.type(), format)));
    GenericRecord empty = GenericRecord.create(type);
    return value -> {
      Record record = empty.copy();
      for (int i = 0; i < encoders.size(); i++) {
        record.set(i, NestedValues.apply(encoders.get(i), ((SeaTunnelRow) value).getField(i)));
      }
      return record;
    };
  }

  /** Struct fields come in the order of the job's type, whatever the table has gained since. */
  static UnaryOperator<Object> decoder(org.apache.gravitino.rel.types.Type ofJob, Type stored) {
    return new Decoders(stored).visit(ofJob);
  }

  private static final class Decoders extends TypeVisitor<UnaryOperator<Object>> {
    private final Type column;

    Decoders(Type column) {
      this.column = column;
    }

    /** Iceberg's type at the current path. It names the members of lists and maps as we do. */
    private Type stored() {
      Type type = column;
      for (String name : path()) {
        type = type.isNestedType() ? type.asNestedType().fieldType(name) : null;
        if (type == null) {
          throw new Refusal("its nested field " + name + " is gone. Start the job again.");
        }
      }
      return type;
    }

    @Override
    protected UnaryOperator<Object> leaf(org.apache.gravitino.rel.types.Type type) {
      switch (stored().typeId()) {
        case BINARY:
        case FIXED:
          return value ->
              value instanceof ByteBuffer
                  ? ByteBuffers.toByteArray(((ByteBuffer) value).duplicate())
                  : value;
        case UUID:
          return value ->
              (value instanceof byte[] ? UUIDUtil.convert((byte[]) value) : value).toString();
        case TIMESTAMP:
          return Instants::toUtc;
        default:
          return value -> value;
      }
    }

    @Override
    protected UnaryOperator<Object> list(ListType list, UnaryOperator<Object> element) {
      return value -> NestedValues.list((List<?>) value, element).toArray();
    }

    @Override
    protected UnaryOperator<Object> map(
        MapType map, UnaryOperator<Object> keys, UnaryOperator<Object> values) {
      return value -> NestedValues.map((Map<?, ?>) value, keys, values);
    }

    @Override
    protected UnaryOperator<Object> struct(
        StructType struct, List<UnaryOperator<Object>> decoders) {
      StructType.Field[] fields = struct.fields();
      return value -> {
        SeaTunnelRow row = new SeaTunnelRow(fields.length);
        for (int i = 0; i < fields.length; i++) {
          row.setField(
              i, NestedValues.apply(decoders.get(i), ((Record) value).getField(fields[i].name())));
        }
        return row;
      };
    }
  }
}
