package io.seatunnelgravitino.transport.file;

import static org.apache.commons.lang3.reflect.MethodUtils.invokeMethod;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.Codec;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.StockTypes;
import io.seatunnelgravitino.transport.format.TypedRecords;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;
import org.jspecify.annotations.Nullable;

/**
 * Parquet and ORC files, through the stock file connector's readers. Each file gets a reader of its
 * own, since the stock source reads every file by the column positions of the first.
 */
public final class ColumnarCodec implements Codec {
  private static final long serialVersionUID = 1L;
  private static final String STOCK_READERS =
      "org.apache.seatunnel.connectors.seatunnel.file.source.reader.ReadStrategyFactory";

  private final Location location;
  private final Format format;

  public ColumnarCodec(Location location, Format format) {
    location.stock();
    this.location = location;
    this.format = format;
  }

  @Override
  public FileDecoder fileDecoder(InputFile file, RowAssembler rows) {
    StockConnector stock = location.stock();
    return new FileDecoder() {
      @Override
      public boolean readSome(Receiver receiver) {
        ClassLoader jobLoader = Thread.currentThread().getContextClassLoader();
        stock.run(
            () -> {
              try {
                read(stock, file, rows, receiver, jobLoader);
              } catch (InvocationTargetException e) {
                Throwable cause = Throwables.getRootCause(e);
                if (e.getCause() instanceof ConnectorException || cause instanceof BadRecord) {
                  throw (RuntimeException) e.getCause();
                }
                throw new ConnectorException(
                    ErrorCode.TRANSPORT_ERROR,
                    file.path() + " cannot be read as " + format + ": " + cause,
                    e.getCause());
              }
            });
        return false;
      }

      @Override
      public void close() {}
    };
  }

  private void read(
      StockConnector stock,
      InputFile file,
      RowAssembler rows,
      Receiver receiver,
      ClassLoader jobLoader)
      throws ReflectiveOperationException, IOException {
    String path = file.path();
    Map<String, String> declarations =
        format == Format.PARQUET
            ? ParquetColumns.declarations(stock, file)
            : Collections.emptyMap();
    List<String> wanted = new ArrayList<>(declarations.keySet());
    if (!wanted.isEmpty()) {
      // A column that the table lacks must not fail the file through its type.
      int[] targets = rows.match(wanted);
      wanted =
          IntStream.range(0, targets.length)
              .filter(i -> targets[i] >= 0)
              .mapToObj(wanted::get)
              .collect(Collectors.toList());
    }
    Map<String, Object> options =
        ImmutableMap.of("parse_partition_from_path", false, "read_columns", wanted);
    Class<?> readers = stock.classLoader().loadClass(STOCK_READERS);
    try (Closeable reader =
        (Closeable) MethodUtils.invokeStaticMethod(readers, "of", format.toString())) {
      invokeMethod(reader, "setPluginConfig", ConfigFactory.parseMap(options));
      invokeMethod(reader, "init", location.stockConfiguration());
      List<ColumnDefinition> columns =
          new ArrayList<>(
              TypedRecords.columnsOf(
                  (SeaTunnelRowType) invokeMethod(reader, "getSeaTunnelRowTypeInfo", path)));
      List<UnaryOperator<Object>> repairs = new ArrayList<>();
      int[] targets = rows.match(Lists.transform(columns, ColumnDefinition::name));
      for (int i = 0; i < targets.length; i++) {
        ColumnDefinition column = columns.get(i);
        StockColumn truth =
            targets[i] < 0
                ? StockColumn.asRead(column.dataType())
                : truthOf(column, declarations.get(column.name()));
        columns.set(i, column.withType(truth.type));
        repairs.add(truth.repair);
      }
      TypedRecords records = new TypedRecords(columns, rows);
      invokeMethod(
          reader,
          "read",
          path,
          "",
          new Output(path, columns, repairs, records, receiver, jobLoader));
    }
  }

  private StockColumn truthOf(ColumnDefinition column, @Nullable String parquetDeclaration) {
    try {
      if (!StockTypes.carries(format, column.dataType())) {
        throw new Refusal(StockTypes.why(format, column.dataType()));
      }
      return parquetDeclaration == null
          ? StockColumn.ofOrc(column.dataType())
          : ParquetColumns.truthOf(column.dataType(), parquetDeclaration);
    } catch (Refusal refusal) {
      throw BadRecord.fatal("column " + column.name() + ": " + refusal.reason());
    }
  }

  /** Takes a stock reader's rows. */
  private static final class Output implements Collector<SeaTunnelRow> {
    private final String path;
    private final List<ColumnDefinition> columns;
    private final List<UnaryOperator<Object>> repairs;
    private final TypedRecords records;
    private final Receiver receiver;
    private final ClassLoader jobLoader;
    private long count;

    Output(
        String path,
        List<ColumnDefinition> columns,
        List<UnaryOperator<Object>> repairs,
        TypedRecords records,
        Receiver receiver,
        ClassLoader jobLoader) {
      this.path = path;
      this.columns = columns;
      this.repairs = repairs;
      this.records = records;
      this.receiver = receiver;
      this.jobLoader = jobLoader;
    }

    @Override
    public void collect(SeaTunnelRow stockRow) {
      count++;
      StockConnector.within(jobLoader, () -> deliver(stockRow));
    }

    private void deliver(SeaTunnelRow stockRow) {
      SeaTunnelRow row;
      try {
        row = records.convert(repaired(stockRow));
      } catch (BadRecord bad) {
        receiver.bad(path + ", row " + count, bad);
        return;
      }
      receiver.good(Collections.singletonList(row));
    }

    private SeaTunnelRow repaired(SeaTunnelRow row) {
      for (int i = 0; i < repairs.size(); i++) {
        try {
          row.setField(i, row.isNullAt(i) ? null : repairs.get(i).apply(row.getField(i)));
        } catch (Refusal refusal) {
          throw BadRecord.within(columns.get(i).name(), refusal);
        }
      }
      return row;
    }

    @Override
    public Object getCheckpointLock() {
      return this;
    }
  }
}
