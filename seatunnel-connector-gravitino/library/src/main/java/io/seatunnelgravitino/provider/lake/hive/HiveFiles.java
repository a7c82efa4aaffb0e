package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/** The files of a table or of one of its partitions, set up as Hive would to read or write them. */
final class HiveFiles {
  /** What Hive has in the place of NULL in a partition's values. */
  static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  final FileFormat format;
  final List<FieldSchema> columns;
  final JobConf job;
  final Properties properties = new Properties();
  private final String serdeClass;

  HiveFiles(
      Configuration hadoop, Table table, StorageDescriptor storage, List<FieldSchema> columns) {
    serdeClass = storage.getSerdeInfo().getSerializationLib();
    this.columns = columns;
    format = formatOf(storage);
    properties.putAll(table.getParameters());
    properties.putAll(storage.getSerdeInfo().getParameters());
    String names = String.join(",", Lists.transform(columns, FieldSchema::getName));
    String types = String.join(":", Lists.transform(columns, FieldSchema::getType));
    job = new JobConf(hadoop);
    job.set("columns", names);
    job.set("columns.types", types);
    properties.put("columns", names);
    properties.put("columns.types", types);
    // Hive hands these to a reader through the job, and they choose how columns are matched.
    for (String key :
        Arrays.asList(
            "parquet.column.index.access",
            "orc.force.positional.evolution",
            "textinputformat.record.delimiter")) {
      Optional.ofNullable(properties.getProperty(key)).ifPresent(value -> job.set(key, value));
    }
  }

  static FileFormat formatOf(StorageDescriptor storage) {
    return FileFormat.of(storage.getSerdeInfo().getSerializationLib(), storage.getInputFormat());
  }

  AbstractSerDe serde() throws IOException {
    try {
      AbstractSerDe serde =
          ReflectionUtils.newInstance(
              job.getClassByName(serdeClass).asSubclass(AbstractSerDe.class), job);
      serde.initialize(job, properties, null);
      return serde;
    } catch (ClassNotFoundException | SerDeException e) {
      throw new IOException(e);
    }
  }

  static int lines(Table table, String headerOrFooter) {
    return Integer.parseInt(
        table.getParameters().getOrDefault("skip." + headerOrFooter + ".line.count", "0").trim());
  }
}
