package io.seatunnelgravitino.provider.lake.iceberg.library;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.provider.lake.Store;
import java.io.IOException;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericAppenderFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SerializationUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Makes data files for one Iceberg table, with the schema and partitioning that it has now. */
final class IcebergLayout implements Store.Layout {
  private static final int ROWS_BETWEEN_SIZE_CHECKS = 1_000;

  private final Schema schema;
  private final PartitionSpec spec;
  private final FileFormat format;
  private final long fileSize;
  private final GenericRecord empty;
  private final PartitionKey key;
  private final InternalRecordWrapper internal;
  private final GenericAppenderFactory appenders;

  /** Without bounds and dictionaries, each of which takes several copies of a value. */
  private final GenericAppenderFactory frugalAppenders;

  private final OutputFileFactory outputs;

  IcebergLayout(Table table, TableDefinition planned) {
    // By name, so that a column added since Gravitino described the table shifts nothing.
    schema =
        new Schema(Lists.transform(planned.columnNames(), name -> IcebergStore.field(table, name)));
    spec = table.spec();
    Map<String, String> properties = table.properties();
    // The stock jar cannot write ORC, and a table may mix formats.
    boolean avro = "avro".equalsIgnoreCase(properties.get(TableProperties.DEFAULT_FILE_FORMAT));
    format = avro ? FileFormat.AVRO : FileFormat.PARQUET;
    fileSize =
        PropertyUtil.propertyAsLong(
            properties,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    empty = GenericRecord.create(schema);
    key = new PartitionKey(spec, schema);
    internal = new InternalRecordWrapper(schema.asStruct());
    appenders = new GenericAppenderFactory(schema, spec).setAll(properties);
    frugalAppenders =
        new GenericAppenderFactory(schema, spec)
            .setAll(properties)
            .set(TableProperties.DEFAULT_WRITE_METRICS_MODE, "counts")
            .set("parquet.enable.dictionary", "false");
    outputs = OutputFileFactory.builderFor(table, 0, 0).format(format).build();
  }

  @Override
  public UnaryOperator<Object> encoder(int column) {
    return IcebergValues.encoder(schema.columns().get(column).type(), format);
  }

  private Record record(@Nullable Object[] values) {
    Record record = empty.copy();
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  @Override
  public Object partitionOf(@Nullable Object[] values) {
    if (spec.isUnpartitioned()) {
      return key;
    }
    key.partition(new WithUuids(internal.wrap(record(values))));
    return key.copy();
  }

  /** Transforms take a UUID where the Parquet writer takes its bytes. */
  private static final class WithUuids implements StructLike {
    private final StructLike row;

    WithUuids(StructLike row) {
      this.row = row;
    }

    @Override
    public int size() {
      return row.size();
    }

    @Override
    public <T> T get(int position, Class<T> type) {
      Object value = row.get(position, Object.class);
      return type.cast(
          type == java.util.UUID.class && value instanceof byte[]
              ? UUIDUtil.convert((byte[]) value)
              : value);
    }

    @Override
    public <T> void set(int position, T value) {
      row.set(position, value);
    }
  }

  @Override
  public Store.NewFile create(Object partition, boolean hugeRow) {
    StructLike values = (StructLike) partition;
    DataWriter<Record> writer =
        (hugeRow ? frugalAppenders : appenders)
            .newDataWriter(
                spec.isUnpartitioned() ? outputs.newOutputFile() : outputs.newOutputFile(values),
                format,
                values);
    return new Store.NewFile() {
      private long rows;

      @Override
      public void write(@Nullable Object[] record) {
        writer.write(record(record));
        rows++;
      }

      @Override
      public boolean isFull() {
        return rows % ROWS_BETWEEN_SIZE_CHECKS == 0 && writer.length() >= fileSize;
      }

      @Override
      public String finish() throws IOException {
        writer.close();
        return SerializationUtil.serializeToBase64(writer.toDataFile());
      }
    };
  }
}
