package io.seatunnelgravitino.transport.kafka;

import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.Target;
import io.seatunnelgravitino.transport.format.TextEncoder;
import io.seatunnelgravitino.transport.format.TypedRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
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

/**
 * Avro as the stock connector has it: each message is the bare values of a row, in the order of the
 * table's columns, with no schema, no registry and no NULL.
 */
public final class AvroMessages implements MessageFormat {
  private static final long serialVersionUID = 1L;
  private static final String STOCK = "org.apache.seatunnel.format.avro.Avro";

  public AvroMessages(Object table, TableDefinition definition) {
    StockTypes.check(Format.AVRO, table, definition.columnList());
  }

  @Override
  public BiConsumer<byte[], List<SeaTunnelRow>> decoder(RowAssembler rows) {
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

  static Function<SeaTunnelRow, byte[]> encoder(Target target) {
    List<ColumnDefinition> columns = target.table.columnList();
    StockTypes.check(Format.AVRO, target.id, columns);
    SerializationSchema writer =
        stock("SerializationSchema", SerializationSchema.class, wireType(columns));
    return row -> {
      TextEncoder.requireInsert(row, Format.AVRO, target.id);
      for (int i = 0; i < columns.size(); i++) {
        Object value = row.getField(i);
        Type type = columns.get(i).dataType();
        try {
          if (value == null) {
            throw new Refusal("a row has NULL, which SeaTunnel's avro writer cannot express.");
          } else if (type instanceof Types.TimestampType) {
            row.setField(i, StockTypes.wholeMillis(value, Format.AVRO));
          } else if (isSmall(type)) {
            row.setField(i, ((Number) value).intValue());
          }
        } catch (Refusal refusal) {
          throw target.badValue(i, refusal.reason() + " Use format = json.");
        }
      }
      return writer.serialize(row);
    };
  }

  /** These are an int on the wire, which the stock reader would cut down without a check. */
  private static boolean isSmall(Type type) {
    Type.Name carrier = TypeKinds.signed(type).name();
    return carrier == Type.Name.BYTE || carrier == Type.Name.SHORT;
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
