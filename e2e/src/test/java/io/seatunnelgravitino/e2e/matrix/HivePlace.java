package io.seatunnelgravitino.e2e.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Reads ORC tables through the metastore, with a later ORC library than the one in Hive's jar. */
public record HivePlace(String name) implements LakePlace {
  /** A database that does not exist yet. */
  public static HivePlace missing() {
    HiveCatalog.register();
    return new HivePlace(Names.unique("s"));
  }

  @Override
  public String id(String table) {
    return HiveCatalog.NAME + "." + name + "." + table;
  }

  @Override
  public List<String> tables() {
    return HiveCatalog.call(client -> client.get_all_tables(name));
  }

  public Table table(String table) {
    return HiveCatalog.call(client -> client.get_table(name, table));
  }

  public List<Partition> partitions(String table) {
    return HiveCatalog.call(client -> client.get_partitions(name, table, (short) -1));
  }

  /** Each column as {@code name type}, the partition columns last. */
  public List<String> columns(String table) {
    return fields(table(table)).map(field -> field.getName() + " " + field.getType()).toList();
  }

  private static Stream<FieldSchema> fields(Table table) {
    return Stream.concat(table.getSd().getCols().stream(), table.getPartitionKeys().stream());
  }

  @Override
  public Path folder(String table) {
    return local(table(table).getSd().getLocation());
  }

  public static Path local(String location) {
    return Path.of(location.replaceFirst("^file:", ""));
  }

  @Override
  public Snapshot read(String name) {
    Table table = table(name);
    List<List<String>> rows = new ArrayList<>();
    if (table.getPartitionKeys().isEmpty()) {
      Unchecked.run(
          () -> read(table.getSd().getLocation(), table.getSd().getCols(), List.of(), rows));
    } else {
      for (Partition partition : partitions(name)) {
        Unchecked.run(
            () ->
                read(
                    partition.getSd().getLocation(),
                    table.getSd().getCols(),
                    partition.getValues(),
                    rows));
      }
    }
    return new Snapshot(
        fields(table)
            .map(field -> new Snapshot.Column(field.getName(), kind(field.getType()), false))
            .toList(),
        List.of(),
        rows);
  }

  private static void read(
      String location, List<FieldSchema> columns, List<String> partition, List<List<String>> rows)
      throws IOException {
    TypeDescription type = TypeDescription.createStruct();
    columns.forEach(
        column -> type.addField(column.getName(), TypeDescription.fromString(column.getType())));
    for (java.io.File file :
        local(location).toFile().listFiles((folder, name) -> !name.matches("[._].*"))) {
      OrcFile.ReaderOptions options =
          OrcFile.readerOptions(new Configuration())
              .useUTCTimestamp(true)
              .convertToProlepticGregorian(true);
      try (Reader reader =
              OrcFile.createReader(new org.apache.hadoop.fs.Path(file.toURI()), options);
          RecordReader records = reader.rows(reader.options().schema(type))) {
        VectorizedRowBatch batch = type.createRowBatch();
        while (records.nextBatch(batch)) {
          for (int at = 0; at < batch.size; at++) {
            List<String> row = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
              row.add(Printed.of(value(type.getChildren().get(i), batch.cols[i], at)));
            }
            partition.forEach(
                value -> row.add(value.equals("__HIVE_DEFAULT_PARTITION__") ? null : value));
            rows.add(row);
          }
        }
      }
    }
  }

  private static Object value(TypeDescription type, ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    }
    List<TypeDescription> members = type.getChildren();
    return switch (type.getCategory()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[at] == 1;
      case BYTE, SHORT, INT, LONG -> ((LongColumnVector) vector).vector[at];
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]);
      case FLOAT -> (float) ((DoubleColumnVector) vector).vector[at];
      case DOUBLE -> ((DoubleColumnVector) vector).vector[at];
      case DECIMAL -> ((DecimalColumnVector) vector).vector[at].getHiveDecimal().bigDecimalValue();
      case TIMESTAMP ->
          LocalDateTime.ofInstant(
              ((TimestampColumnVector) vector).asScratchTimestamp(at).toInstant(), ZoneOffset.UTC);
      case BINARY -> {
        BytesColumnVector bytes = (BytesColumnVector) vector;
        yield bytes.length[at] == 0
            ? new byte[0]
            : ByteBuffer.wrap(bytes.vector[at], bytes.start[at], bytes.length[at]);
      }
      case LIST -> {
        ListColumnVector list = (ListColumnVector) vector;
        yield range(list.offsets[at], list.lengths[at])
            .mapToObj(i -> value(members.get(0), list.child, i))
            .toList();
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        Map<Object, Object> entries = new HashMap<>();
        range(map.offsets[at], map.lengths[at])
            .forEach(
                i ->
                    entries.put(
                        value(members.get(0), map.keys, i), value(members.get(1), map.values, i)));
        yield entries;
      }
      case STRUCT ->
          range(0, members.size())
              .mapToObj(i -> value(members.get(i), ((StructColumnVector) vector).fields[i], at))
              .toList();
      default -> {
        BytesColumnVector text = (BytesColumnVector) vector;
        yield text.length[at] == 0
            ? ""
            : new String(text.vector[at], text.start[at], text.length[at], UTF_8);
      }
    };
  }

  private static IntStream range(long start, long length) {
    return IntStream.range((int) start, (int) (start + length));
  }

  private static Kind kind(String type) {
    return switch (type.replaceAll("\\(.*", "")) {
      case "tinyint", "smallint", "int", "bigint", "decimal" -> Kind.NUMBER;
      case "float" -> Kind.FLOAT;
      case "double" -> Kind.DOUBLE;
      case "boolean" -> Kind.BOOLEAN;
      case "binary" -> Kind.BYTES;
      case "date", "timestamp" -> Kind.LOCAL;
      default -> Kind.TEXT;
    };
  }
}
