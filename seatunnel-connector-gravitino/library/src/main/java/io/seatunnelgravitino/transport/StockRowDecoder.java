package io.seatunnelgravitino.transport;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.StockTimeZones;
import io.seatunnelgravitino.runtime.delegate.StockSource;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.BadRecordHandler;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RecordType;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.TextDecoder;
import io.seatunnelgravitino.transport.format.TypedRecords;
import java.nio.CharBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.api.table.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stock source's rows the table's. Without a format they are typed rows, matched by name;
 * with one, each is a single text that we decode.
 */
final class StockRowDecoder implements StockSource.Decoder {
  private static final long serialVersionUID = 1L;

  private final String connector;
  private final RecordType records;
  private final @Nullable Format format;

  StockRowDecoder(String connector, RecordType records, @Nullable Format format) {
    this.connector = connector;
    this.records = records;
    this.format = format;
  }

  @Override
  public Consumer<SeaTunnelRow> open(
      SeaTunnelRowType stockType, MetricsContext metrics, Consumer<SeaTunnelRow> output) {
    BadRecordHandler badRecords = records.newBadRecordHandler(metrics);
    RowAssembler rows =
        new RowAssembler(records.table, records.formatOptions, badRecords::unknownField);
    BiConsumer<SeaTunnelRow, List<SeaTunnelRow>> decoder =
        format == null ? typed(stockType, rows) : text(stockType, format, rows);
    String origin =
        StockTimeZones.usesJvmZone(connector)
            ? connector + ", which gives instants as times in " + ZoneId.systemDefault()
            : connector;
    AtomicLong count = new AtomicLong();
    return stockRow -> {
      List<SeaTunnelRow> decoded = new ArrayList<>(1);
      count.incrementAndGet();
      try {
        decoder.accept(stockRow, decoded);
      } catch (BadRecord bad) {
        badRecords.reject("record " + count + " from " + origin, bad);
        return;
      }
      decoded.forEach(output);
    };
  }

  private BiConsumer<SeaTunnelRow, List<SeaTunnelRow>> typed(
      SeaTunnelRowType stockType, RowAssembler rows) {
    try {
      TypedRecords typed = new TypedRecords(TypedRecords.columnsOf(stockType), rows);
      return (row, out) -> out.add(typed.convert(row));
    } catch (BadRecord none) {
      throw new ConnectorException(
          ErrorCode.BAD_VALUE, "the rows from " + connector + ": " + none.getMessage());
    }
  }

  private BiConsumer<SeaTunnelRow, List<SeaTunnelRow>> text(
      SeaTunnelRowType stockType, Format format, RowAssembler rows) {
    if (stockType.getTotalFields() != 1
        || stockType.getFieldType(0).getSqlType() != SqlType.STRING) {
      throw ConnectorException.badOption(
          connector
              + " delivers "
              + stockType
              + ", not one text to read as "
              + format
              + ". Leave format out.");
    }
    TextDecoder decoder = new TextDecoder(format, rows);
    return (row, out) ->
        decoder.decode(CharBuffer.wrap(Objects.toString(row.getField(0), "").toCharArray()), out);
  }
}
