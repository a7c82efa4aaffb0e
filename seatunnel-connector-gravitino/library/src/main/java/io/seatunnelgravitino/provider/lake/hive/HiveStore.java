package io.seatunnelgravitino.provider.lake.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.lake.HadoopSettings;
import io.seatunnelgravitino.provider.lake.LakeProvider;
import io.seatunnelgravitino.provider.lake.Store;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Commit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.slf4j.LoggerFactory;

/** The tables of one Hive metastore, and their folders. */
final class HiveStore implements Store {
  private static final String URI_OPTION = "metastore_uri";
  private static final String HADOOP = "hive.hadoop.conf";
  private static final String HADOOP_FOLDER = "hive.hadoop.conf-path";

  /** While a table or partition has this, Hive answers count(*) without looking at its files. */
  private static final String TRUSTED_STATISTICS = "COLUMN_STATS_ACCURATE";

  private static final short ALL = -1;

  private final Configuration hadoop;
  private final Metastore metastore;

  HiveStore(Map<String, String> catalog, FlatOptions options) throws IOException {
    LakeProvider.checkOptions(options, "Hive", URI_OPTION, HADOOP, HADOOP_FOLDER);
    hadoop = HadoopSettings.of(options, HADOOP_FOLDER, HADOOP, catalog);
    if (hadoop.getBoolean("hive.metastore.sasl.enabled", false)
        || !catalog.getOrDefault("default.catalog", "hive").equals("hive")) {
      throw new Refusal(
          "its metastore wants Kerberos, or has several catalogs. Hand the rows to the stock connector with connector = Hive.");
    }
    metastore =
        new Metastore(options.text(URI_OPTION).orElse(catalog.getOrDefault("metastore.uris", "")));
    // One that is down should stop the job before it changes anything.
    metastore.call(client -> client);
  }

  /** A table whose rows are simply those of its files. */
  private Table load(TableId id) throws IOException {
    Table table = metastore.call(client -> client.get_table(id.schema(), id.name()));
    Map<String, String> properties = table.getParameters();
    if (Boolean.parseBoolean(properties.get("transactional"))) {
      throw new Refusal(
          "it is transactional. Use a table that is not, and copy between the two within Hive.");
    }
    if (Stream.of("table_type", "storage_handler").anyMatch(properties::containsKey)
        || !properties
            .getOrDefault("spark.sql.sources.provider", "hive")
            .matches("(?i)hive|orc|parquet")) {
      throw new Refusal(
          "another table format keeps it in this metastore. Use a Gravitino catalog of that format.");
    }
    if (HiveFiles.lines(table, "footer") > 0) {
      throw new Refusal(
          "its files have footer lines. Copy it within Hive to a table without them.");
    }
    return table;
  }

  Table writable(TableId id) throws IOException {
    Table table = load(id);
    StorageDescriptor storage = table.getSd();
    HiveFiles.formatOf(storage);
    if (storage.getNumBuckets() > 0
        || storage.isStoredAsSubDirectories()
        || table.getParameters().containsKey("spark.sql.sources.schema.numBuckets")
        || table.getParameters().containsKey("textinputformat.record.delimiter")
        || HiveFiles.lines(table, "header") > 0) {
      throw new Refusal(
          "its files are bucketed, skewed, or have header lines or their own line ends. Write to a plain table, and insert from that within Hive.");
    }
    return table;
  }

  private List<Partition> partitions(Table table) throws IOException {
    return metastore.call(
        client -> client.get_partitions(table.getDbName(), table.getTableName(), ALL));
  }

  @Override
  public List<String> parts(TableId id) throws IOException {
    Table table = load(id);
    List<String> parts = new ArrayList<>();
    if (table.getPartitionKeys().isEmpty()) {
      addParts(table.getSd(), ImmutableList.of(), parts);
    } else {
      for (Partition partition : partitions(table)) {
        addParts(partition.getSd(), partition.getValues(), parts);
      }
    }
    return parts;
  }

  private void addParts(StorageDescriptor storage, List<String> partition, List<String> parts)
      throws IOException {
    HiveFiles.formatOf(storage);
    for (FileStatus file : files(new Path(storage.getLocation()))) {
      if (file.getLen() > 0) {
        parts.add(HiveRows.part(file, storage, partition));
      }
    }
  }

  /** At any depth, less those that Hive ignores. */
  private List<FileStatus> files(Path folder) throws IOException {
    FileSystem system = folder.getFileSystem(hadoop);
    if (!system.exists(folder)) {
      throw new Refusal(
          "its folder "
              + folder
              + " is missing on this node. Create it, or drop what refers to it.");
    }
    List<FileStatus> found = new ArrayList<>();
    for (FileStatus entry : system.listStatus(folder, FileUtils.HIDDEN_FILES_PATH_FILTER)) {
      found.addAll(entry.isDirectory() ? files(entry.getPath()) : ImmutableList.of(entry));
    }
    return found;
  }

  @Override
  public Rows read(TableId id, String part, List<ColumnDefinition> columns) throws IOException {
    return new HiveRows(hadoop, load(id), part, columns);
  }

  @Override
  public Layout layout(TableId id, TableDefinition table) throws IOException {
    return new HiveLayout(hadoop, id, writable(id), table);
  }

  @Override
  public void commit(TableId id, Commit commit, boolean retry, boolean replaces)
      throws IOException {
    Table table = writable(id);
    FileSystem system = new Path(table.getSd().getLocation()).getFileSystem(hadoop);
    // Every folder first, so that a partition that cannot be used leaves no part of the rows
    // behind.
    Map<Path, Path> moves = new LinkedHashMap<>();
    Set<String> names = new HashSet<>();
    metastore.call(
        client -> {
          for (String text : commit.staged()) {
            JsonNode file = Json.parse(text.getBytes(UTF_8));
            String name = file.path("name").asText();
            Path hidden = HiveLayout.hidden(table, name);
            names.add(name);
            if (system.exists(hidden)) {
              moves.put(hidden, new Path(folderFor(client, table, file), name));
            } else if (!retry
                || (replaces && !system.exists(new Path(folderFor(client, table, file), name)))) {
              throw new IOException(
                  hidden + " was written and is not there. Every node must see the same folder.");
            }
          }
          distrustStatistics(client, table);
          return moves;
        });
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      system.mkdirs(move.getValue().getParent());
      if (!system.rename(move.getKey(), move.getValue())) {
        throw new IOException("cannot rename " + move.getKey() + " to " + move.getValue());
      }
    }
    if (replaces) {
      // Hive has no one step for this. In this order, a failure in between loses no row.
      removeFiles(load(id), names);
    }
  }

  private static String folderFor(ThriftHiveMetastore.Client client, Table table, JsonNode file)
      throws TException {
    List<String> values = Json.map(file.path("partition"), JsonNode::asText);
    StorageDescriptor storage =
        values.isEmpty() ? table.getSd() : partition(client, table, values).getSd();
    if (!HiveFiles.formatOf(storage).name().equals(file.path("format").asText())
        || !storage
            .getSerdeInfo()
            .getParameters()
            .equals(table.getSd().getSerdeInfo().getParameters())) {
      throw new Refusal(
          "its partition "
              + values
              + " is stored in another way than the table. Rewrite that partition within Hive.");
    }
    return storage.getLocation();
  }

  /**
   * The partition with these values, made if it is missing, and ready for files with the table's
   * columns.
   */
  private static Partition partition(
      ThriftHiveMetastore.Client client, Table table, List<String> values) throws TException {
    String database = table.getDbName();
    String name = table.getTableName();
    Partition partition;
    try {
      partition = client.get_partition(database, name, values);
    } catch (NoSuchObjectException missing) {
      try {
        client.append_partition(database, name, values);
      } catch (AlreadyExistsException lostTheRace) {
        LoggerFactory.getLogger(HiveStore.class)
            .debug("Another job has added the partition {}", values);
      }
      partition = client.get_partition(database, name, values);
    }
    if (!partition.getValues().equals(values)) {
      throw new Refusal(
          "the metastore takes the partition "
              + values
              + " for "
              + partition.getValues()
              + ". Choose another partition_by.");
    }
    // Hive reads a partition by the columns that the table had when the partition was made.
    boolean outdated = !partition.getSd().getCols().equals(table.getSd().getCols());
    partition.getSd().setCols(table.getSd().getCols());
    if (partition.getParameters().remove(TRUSTED_STATISTICS) != null || outdated) {
      client.alter_partition(database, name, partition);
    }
    return partition;
  }

  private static void distrustStatistics(ThriftHiveMetastore.Client client, Table table)
      throws TException {
    if (table.getParameters().remove(TRUSTED_STATISTICS) != null) {
      client.alter_table(table.getDbName(), table.getTableName(), table);
    }
  }

  @Override
  public void discard(TableId id, List<String> files) throws IOException {
    Table table = load(id);
    for (String text : files) {
      Path hidden =
          HiveLayout.hidden(table, Json.parse(text.getBytes(UTF_8)).path("name").asText());
      hidden.getFileSystem(hadoop).delete(hidden, false);
    }
  }

  @Override
  public void truncate(TableId id) throws IOException {
    removeFiles(load(id), ImmutableSet.of());
  }

  /** Partitions stay, as they do when Hive truncates a table. */
  private void removeFiles(Table table, Set<String> kept) throws IOException {
    List<Partition> partitions =
        table.getPartitionKeys().isEmpty() ? ImmutableList.of() : partitions(table);
    metastore.call(
        client -> {
          distrustStatistics(client, table);
          for (Partition partition : partitions) {
            deleteFiles(
                partition(client, table, partition.getValues()).getSd().getLocation(), kept);
          }
          return table;
        });
    if (table.getPartitionKeys().isEmpty()) {
      deleteFiles(table.getSd().getLocation(), kept);
    }
  }

  void deleteFiles(String location, Set<String> kept) throws IOException {
    Path folder = new Path(location);
    FileSystem system = folder.getFileSystem(hadoop);
    if (!system.exists(folder)) {
      return;
    }
    for (FileStatus entry : system.listStatus(folder, FileUtils.HIDDEN_FILES_PATH_FILTER)) {
      if (!kept.contains(entry.getPath().getName()) && !system.delete(entry.getPath(), true)) {
        throw new IOException("cannot delete " + entry.getPath());
      }
    }
  }

  @Override
  public void close() {}
}
