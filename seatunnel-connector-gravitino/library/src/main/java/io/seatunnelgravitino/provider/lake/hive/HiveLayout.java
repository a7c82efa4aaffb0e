package io.seatunnelgravitino.provider.lake.hive;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.lake.Store;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.gravitino.rel.types.Types;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Makes files for one Hive table. They lie hidden in its folder until they are committed. */
final class HiveLayout implements Store.Layout {
  private static final long ROWS_PER_FILE = 5_000_000;
  private static final int MAX_FOLDER_NAME_BYTES = 255;

  private final Configuration hadoop;
  private final TableId id;
  private final Table table;
  private final TableDefinition planned;
  private final HiveFiles files;

  /** Where a record has each stored column and each partition column; -1 for one added since. */
  private final int[] stored;

  private final int[] partitioning;

  HiveLayout(Configuration hadoop, TableId id, Table table, TableDefinition planned) {
    this.hadoop = hadoop;
    this.id = id;
    this.table = table;
    this.planned = planned;
    files = new HiveFiles(hadoop, table, table.getSd(), table.getSd().getCols());
    stored = positions(table.getSd().getCols());
    partitioning = positions(table.getPartitionKeys());
    if (IntStream.concat(Arrays.stream(stored), Arrays.stream(partitioning))
            .filter(at -> at >= 0)
            .count()
        < planned.columnList().size()) {
      throw new Refusal("it has just lost a column. Start the job again.");
    }
  }

  private int[] positions(List<FieldSchema> columns) {
    return columns.stream()
        .map(FieldSchema::getName)
        .mapToInt(planned.columnNames()::indexOf)
        .toArray();
  }

  @Override
  public UnaryOperator<Object> encoder(int position) throws IOException {
    ColumnDefinition column = planned.columnList().get(position);
    int index = com.google.common.primitives.Ints.indexOf(stored, position);
    if (index < 0) {
      return partitionEncoder(column);
    }
    UnaryOperator<Object> encoder =
        HiveValues.encoder(column.dataType(), reading -> checkTimestamp(column, reading));
    return files.format == FileFormat.TEXTFILE
        ? readBack(column, table.getSd().getCols().get(index), encoder)
        : encoder;
  }

  private ConnectorException refused(
      ColumnDefinition column, Object value, String why, String wayOut) {
    return ConnectorException.aboutColumn(
        id, column.name(), ErrorCode.BAD_VALUE, Values.refusal(value, why).reason() + " " + wayOut);
  }

  private ConnectorException needsOrc(ColumnDefinition column, Object value) {
    return refused(
        column,
        value,
        "would not read back from " + files.format,
        "Make the table again with table_properties { format = ORC }, which is the default.");
  }

  private void checkTimestamp(ColumnDefinition column, LocalDateTime reading) {
    if (files.format == FileFormat.ORC
        && reading.toEpochSecond(ZoneOffset.UTC) == -1
        && reading.getNano() >= 1_000_000) {
      throw Values.refusal(reading, "is in the last second of 1969, which ORC reads a second late");
    }
    // Hive's Parquet files hold the instant that the reading has in the writer's zone.
    if (files.format == FileFormat.PARQUET
        && !reading.atZone(ZoneId.systemDefault()).toLocalDateTime().equals(reading)) {
      throw needsOrc(column, reading);
    }
  }

  /** What a text file can hold depends on the table's delimiters, so each value is tried. */
  private UnaryOperator<Object> readBack(
      ColumnDefinition column, FieldSchema field, UnaryOperator<Object> encoder)
      throws IOException {
    List<FieldSchema> alone = ImmutableList.of(field);
    AbstractSerDe serde = new HiveFiles(hadoop, table, table.getSd(), alone).serde();
    ObjectInspector inspector = RowInspector.of(alone);
    return value -> {
      List<Object> row = ImmutableList.of(encoder.apply(value));
      try {
        Text line = new Text((Text) serde.serialize(row, inspector));
        String read = SerDeUtils.getJSONString(serde.deserialize(line), serde.getObjectInspector());
        if (line.find("\n") >= 0
            || line.find("\r") >= 0
            || !read.equals(SerDeUtils.getJSONString(row, inspector))) {
          throw needsOrc(column, ValueText.of(column.dataType()).apply(value));
        }
      } catch (SerDeException e) {
        throw new IllegalStateException(e);
      }
      return row.get(0);
    };
  }

  private UnaryOperator<Object> partitionEncoder(ColumnDefinition column) {
    HiveRules.checkPartitionType(column.dataType());
    boolean padded = column.dataType() instanceof Types.FixedCharType;
    return value -> {
      String text =
          Values.wellFormed(padded ? ((String) value).replaceFirst(" +\\z", "") : value.toString());
      String folder = column.name() + "=" + FileUtils.escapePathName(text);
      // Hive takes the empty string for NULL, and the metastore's database ignores trailing spaces.
      if (text.isEmpty()
          || text.endsWith(" ")
          || text.equals(HiveFiles.NULL_PARTITION)
          || Utf8.encodedLength(folder) > MAX_FOLDER_NAME_BYTES) {
        throw refused(
            column,
            text,
            "cannot name a Hive partition",
            "Make the table again with another partition_by.");
      }
      return text;
    };
  }

  private static List<@Nullable Object> pick(@Nullable Object[] record, int[] positions) {
    @Nullable Object[] picked = new Object[positions.length];
    Arrays.setAll(picked, i -> positions[i] < 0 ? null : record[positions[i]]);
    return Arrays.asList(picked);
  }

  @Override
  public Object partitionOf(@Nullable Object[] record) {
    return pick(record, partitioning);
  }

  @Override
  public Store.NewFile create(Object partition, boolean hugeRow) throws IOException {
    String name = "seatunnel-" + UUID.randomUUID() + files.format.extension;
    ObjectNode description = Json.object().put("name", name).put("format", files.format.name());
    ArrayNode values = description.putArray("partition");
    ((List<?>) partition)
        .forEach(value -> values.add(Objects.toString(value, HiveFiles.NULL_PARTITION)));
    AbstractSerDe serde = files.serde();
    ObjectInspector inspector = RowInspector.of(table.getSd().getCols());
    FileSinkOperator.RecordWriter writer = HiveRecords.create(files, hidden(table, name));
    return new Store.NewFile() {
      private long rows;

      @Override
      public void write(@Nullable Object[] record) throws IOException {
        try {
          writer.write(serde.serialize(pick(record, stored), inspector));
        } catch (SerDeException e) {
          throw new IOException(e);
        }
        rows++;
      }

      @Override
      public boolean isFull() {
        return rows >= ROWS_PER_FILE;
      }

      @Override
      public String finish() throws IOException {
        writer.close(false);
        return description.toString();
      }
    };
  }

  static Path hidden(Table table, String name) {
    return new Path(table.getSd().getLocation(), "." + name);
  }
}
