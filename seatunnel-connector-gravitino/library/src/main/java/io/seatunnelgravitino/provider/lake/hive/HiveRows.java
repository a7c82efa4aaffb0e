package io.seatunnelgravitino.provider.lake.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.provider.lake.NestedValues;
import io.seatunnelgravitino.provider.lake.Store;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** The rows of one file, as Hive reads them. */
final class HiveRows implements Store.Rows {
  private final AbstractSerDe serde;
  private final List<Function<Object, @Nullable Object>> getters = new ArrayList<>();
  private final HiveRecords.Reader reader;
  private int headerLines;

  /** What {@link #HiveRows} needs to know of a file, beyond its table. */
  static String part(
      org.apache.hadoop.fs.FileStatus file, StorageDescriptor storage, List<String> partition) {
    ObjectNode part =
        Json.object()
            .put("path", file.getPath().toUri().toString())
            .put("length", file.getLen())
            .put("serde", storage.getSerdeInfo().getSerializationLib())
            .put("input", storage.getInputFormat());
    storage.getSerdeInfo().getParameters().forEach(part.putObject("parameters")::put);
    partition.forEach(part.putArray("partition")::add);
    return part.toString();
  }

  HiveRows(Configuration hadoop, Table table, String text, List<ColumnDefinition> columns)
      throws IOException {
    JsonNode part = Json.parse(text.getBytes(UTF_8));
    StorageDescriptor storage = table.getSd().deepCopy();
    storage.setInputFormat(part.path("input").asText());
    storage.getSerdeInfo().setSerializationLib(part.path("serde").asText());
    storage.getSerdeInfo().setParameters(Json.strings(part.path("parameters")));
    HiveFiles files = new HiveFiles(hadoop, table, storage, storage.getCols());
    serde = files.serde();
    List<String> partitionKeys = Lists.transform(table.getPartitionKeys(), FieldSchema::getName);
    for (ColumnDefinition column : columns) {
      int level = partitionKeys.indexOf(column.name());
      getters.add(
          level < 0
              ? stored(column)
              : constant(column, part.path("partition").path(level).asText()));
    }
    headerLines = files.format == FileFormat.TEXTFILE ? HiveFiles.lines(table, "header") : 0;
    Path path = new Path(URI.create(part.path("path").asText()));
    reader = HiveRecords.open(files, path, part.path("length").asLong());
  }

  private Function<Object, @Nullable Object> stored(ColumnDefinition column) throws IOException {
    try {
      StructObjectInspector row = (StructObjectInspector) serde.getObjectInspector();
      StructField field = row.getStructFieldRef(column.name());
      UnaryOperator<Object> decoder = HiveValues.decoder(field.getFieldObjectInspector());
      return data -> NestedValues.apply(decoder, row.getStructFieldData(data, field));
    } catch (SerDeException e) {
      throw new IOException(e);
    }
  }

  private static Function<Object, @Nullable Object> constant(ColumnDefinition column, String text) {
    try {
      Object value =
          text.equals(HiveFiles.NULL_PARTITION)
              ? null
              : TextParser.of(column.dataType()).apply(text);
      return data -> value;
    } catch (Refusal refusal) {
      throw new Refusal(
          "in the partition column "
              + column.name()
              + ", "
              + refusal.reason()
              + " Rename or drop that partition.");
    }
  }

  @Override
  public @Nullable Object @Nullable [] next() throws IOException {
    Writable record;
    do {
      record = reader.next();
      if (record == null) {
        return null;
      }
      headerLines = Math.max(headerLines - 1, -1);
    } while (headerLines >= 0);
    try {
      Object data = serde.deserialize(record);
      @Nullable Object[] values = new Object[getters.size()];
      Arrays.setAll(values, i -> getters.get(i).apply(data));
      return values;
    } catch (SerDeException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
