package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.delegate.StockSink;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.TextEncoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.RowKind;

/**
 * The rows that the stock file sink gets for Parquet and ORC. A value that it would change is
 * refused.
 */
final class ColumnarShape extends StockSink.Shape {
  private static final long serialVersionUID = 1L;

  private final Format format;

  ColumnarShape(Format format) {
    this.format = format;
  }

  @Override
  protected TableDefinition table(TableId id, TableDefinition projected) {
    StockTypes.check(format, id, projected.columnList());
    return projected.mapColumns(column -> column.withType(StockTypes.asStock(column.dataType())));
  }

  @Override
  protected boolean stagesFiles() {
    return true;
  }

  @Override
  protected void checkKind(TableId id, RowKind kind) {
    TextEncoder.requireInsert(kind, format, id);
  }

  @Override
  protected RowProjection projection(TablePlan plan) {
    return new RowProjection(
        plan,
        mapping -> {
          ColumnDefinition column = mapping.target();
          UnaryOperator<Object> conversion =
              Conversions.of(mapping.incoming().dataType(), column.dataType());
          return column.dataType() instanceof Types.TimestampType
              ? value -> timestamp(plan.id(), column, (LocalDateTime) conversion.apply(value))
              : conversion;
        },
        false);
  }

  private LocalDateTime timestamp(TableId id, ColumnDefinition column, LocalDateTime reading) {
    try {
      return format == Format.ORC ? StockColumn.survivingOrc(reading) : forParquet(reading);
    } catch (Refusal refusal) {
      throw StockTypes.notCarried(id, column, refusal);
    }
  }

  /** The stock writer takes a reading to be in the JVM's zone, and stores that instant. */
  private static LocalDateTime forParquet(LocalDateTime reading) {
    Instant instant = StockTypes.wholeMillis(reading, Format.PARQUET).toInstant(ZoneOffset.UTC);
    LocalDateTime inJvmZone = LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    StockColumn.instantOf(inJvmZone);
    return inJvmZone;
  }
}
