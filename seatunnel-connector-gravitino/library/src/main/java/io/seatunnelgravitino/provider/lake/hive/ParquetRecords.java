package io.seatunnelgravitino.provider.lake.hive;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.parquet.convert.DataWritableRecordConverter;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;

/** Reads a Parquet file with Hive's converters, by the columns of its table. */
final class ParquetRecords extends ReadSupport<ArrayWritable> {
  private final List<String> names = new ArrayList<>();
  private final List<TypeInfo> types = new ArrayList<>();
  private final boolean holdsInstants;

  private ParquetRecords(List<FieldSchema> columns, boolean holdsInstants) {
    for (FieldSchema column : columns) {
      names.add(column.getName());
      types.add(TypeInfoUtils.getTypeInfoFromTypeString(column.getType()));
    }
    this.holdsInstants = holdsInstants;
  }

  static ParquetReader<ArrayWritable> open(HiveFiles files, Path path) throws IOException {
    String writer;
    try (ParquetFileReader file =
        ParquetFileReader.open(HadoopInputFile.fromPath(path, files.job))) {
      writer = String.valueOf(file.getFileMetaData().getCreatedBy());
    }
    // Hive and Spark store a timestamp as an instant. Others, such as Impala, store the reading.
    ParquetRecords support = new ParquetRecords(files.columns, writer.startsWith("parquet-mr"));
    return ParquetReader.builder(support, path).withConf(files.job).build();
  }

  @Override
  public ReadContext init(InitContext context) {
    Configuration job = context.getConfiguration();
    boolean byPosition = job.getBoolean(DataWritableReadSupport.PARQUET_COLUMN_INDEX_ACCESS, false);
    return new ReadContext(
        DataWritableReadSupport.getRequestedSchema(
            byPosition, names, types, context.getFileSchema(), job));
  }

  @Override
  public RecordMaterializer<ArrayWritable> prepareForRead(
      Configuration job, Map<String, String> footer, MessageType fileSchema, ReadContext context) {
    // The footer may name the writer's zone.
    Map<String, String> settings = new HashMap<>(footer);
    settings.put(
        DataWritableReadSupport.HIVE_TABLE_AS_PARQUET_SCHEMA,
        context.getRequestedSchema().toString());
    settings.put("hive.parquet.timestamp.skip.conversion", String.valueOf(!holdsInstants));
    return new DataWritableRecordConverter(
        context.getRequestedSchema(), settings, TypeInfoFactory.getStructTypeInfo(names, types));
  }
}
