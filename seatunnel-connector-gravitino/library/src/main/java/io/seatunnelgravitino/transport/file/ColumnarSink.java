package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.value.Instants;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.runtime.delegate.StockOptions;
import io.seatunnelgravitino.runtime.delegate.StockSink;
import io.seatunnelgravitino.runtime.delegate.StockTable;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.Target;
import io.seatunnelgravitino.transport.format.TextEncoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Parquet and ORC files, through the stock file sink. A value that it would change is refused. */
public final class ColumnarSink {
  private ColumnarSink() {}

  public static StockSink of(
      String connector, StockOptions options, Format format, Target.Finder finder) {
    return new StockSink(
        connector,
        () -> {
          Target target = finder.find();
          StockTypes.check(format, target.id, target.table.columnList());
          TableDefinition written =
              target.table.mapColumns(c -> c.withType(StockTypes.asStock(c.dataType())));
          CatalogTable table = new GravitinoTableSchemaConvertor().convert(target.id, written);
          return new StockTable(
              connector, table, options, row -> forStock(target.map(row), target, format));
        });
  }

  private static SeaTunnelRow forStock(SeaTunnelRow row, Target target, Format format) {
    TextEncoder.requireInsert(row, format, target.id);
    for (int i = 0; i < row.getArity(); i++) {
      Object value = row.getField(i);
      try {
        if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
          row.setField(
              i,
              format == Format.ORC
                  ? StockColumn.survivingOrc(Instants.toUtc(value))
                  : forParquet(value));
        }
      } catch (Refusal refusal) {
        throw target.badValue(i, refusal.reason() + " JSON keeps every value.");
      }
    }
    return row;
  }

  /** The stock writer takes a reading to be in the JVM's zone, and stores that instant. */
  private static LocalDateTime forParquet(Object timestamp) {
    Instant instant = StockTypes.wholeMillis(timestamp, Format.PARQUET).toInstant(ZoneOffset.UTC);
    LocalDateTime inJvmZone = LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    StockColumn.instantOf(inJvmZone);
    return inJvmZone;
  }
}
