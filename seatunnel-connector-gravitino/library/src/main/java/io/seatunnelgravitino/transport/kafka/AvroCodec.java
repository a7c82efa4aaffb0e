package io.seatunnelgravitino.transport.kafka;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.TextEncoder;
import io.seatunnelgravitino.transport.format.TypedRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.serialization.DeserializationSchema;
import org.apache.seatunnel.api.serialization.SerializationSchema;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Avro as the stock connector has it: each message is the bare values of a row, in the order of the
 * table's columns, with no schema, no registry and no NULL.
 */
public final class AvroCodec implements Codec {
  private static final long serialVersionUID = 1L;
  private static final String STOCK = "org.apache.seatunnel.format.avro.Avro";

  @Override
  public BiConsumer<byte[], List<SeaTunnelRow>> messageDecoder(RowAssembler rows) {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (int i = 0; i < rows.width(); i++) {
      ColumnDefinition column = rows.column(i);
      columns.add(
          column.withType(
              isSmall(column.dataType()) ? Types.IntegerType.get() : column.dataType()));
    }
    TypedRecords records = new TypedRecords(columns, rows);
    SeaTunnelRowType type = wireType(columns);
    SerializationSchema writer = stock("SerializationSchema", SerializationSchema.class, type);
    DeserializationSchema<?> reader =
        stock(
            "DeserializationSchema",
            DeserializationSchema.class,
            CatalogTableUtil.getCatalogTable("stock", null, null, "rows", type));
    return (message, out) -> {
      SeaTunnelRow row;
      try {
        row = (SeaTunnelRow) reader.deserialize(message);
        // Bare values have no frame, so bytes left over are the one sign of another schema.
        if (writer.serialize(row).length != message.length) {
          throw new IOException("bytes are left over");
        }
      } catch (IOException | RuntimeException e) {
        throw BadRecord.because("it is not Avro with exactly the table's columns (" + e + ").");
      }
      out.add(records.convert(row));
    };
  }

  @Override
  public Encoder encoder(TableId id, TableDefinition table) {
    List<ColumnDefinition> columns = table.columnList();
    StockTypes.check(Format.AVRO, id, columns);
    SerializationSchema writer =
        stock("SerializationSchema", SerializationSchema.class, wireType(columns));
    Encoder json = new TextEncoder(Format.AVRO, id, table, new FormatOptions(ImmutableMap.of()));
    return new Encoder() {
      @Override
      public byte @Nullable [] key(SeaTunnelRow row) {
        return json.key(row);
      }

      @Override
      public byte[] encode(SeaTunnelRow row) {
        TextEncoder.requireInsert(row.getRowKind(), Format.AVRO, id);
        SeaTunnelRow wire = new SeaTunnelRow(columns.size());
        for (int i = 0; i < columns.size(); i++) {
          try {
            wire.setField(i, wireValue(row.getField(i), columns.get(i).dataType()));
          } catch (Refusal refusal) {
            throw StockTypes.notCarried(id, columns.get(i), refusal);
          }
        }
        return writer.serialize(wire);
      }
    };
  }

  private static Object wireValue(@Nullable Object value, Type type) {
    if (value == null) {
      throw new Refusal("a row has NULL, which SeaTunnel's avro writer cannot express.");
    }
    if (type instanceof Types.TimestampType) {
      return StockTypes.wholeMillis(value, Format.AVRO);
    }
    return isSmall(type) ? (Object) ((Number) value).intValue() : value;
  }

  /** These are an int on the wire, which the stock reader would cut down without a check. */
  private static boolean isSmall(Type type) {
    Type.Name name = TypeKinds.signed(type).name();
    return name == Type.Name.BYTE || name == Type.Name.SHORT;
  }

  /** Names are not on the wire, and the stock code takes few of them. */
  private static SeaTunnelRowType wireType(List<ColumnDefinition> columns) {
    return new SeaTunnelRowType(
        IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toArray(String[]::new),
        columns.stream()
            .map(ColumnDefinition::dataType)
            .map(
                type ->
                    isSmall(type) ? BasicType.INT_TYPE : EngineTypes.of(StockTypes.asStock(type)))
            .toArray(SeaTunnelDataType<?>[]::new));
  }

  private static <T> T stock(String name, Class<T> type, Object argument) {
    StockConnector kafka = StockConnector.source(KafkaClients.CONNECTOR);
    return kafka.call(
        () ->
            type.cast(
                ConstructorUtils.invokeConstructor(
                    kafka.classLoader().loadClass(STOCK + name), argument)));
  }
}
