package io.seatunnelgravitino.provider.lake.hive;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.orc.OrcConf;
import org.apache.orc.TypeDescription;
import org.apache.parquet.hadoop.ParquetReader;
import org.jspecify.annotations.Nullable;

/**
 * Opens files for the records that a SerDe takes and gives. Hive's input formats and its text
 * output format would do this, but they fail on Java 17 unless the JVM opens java.net to them.
 */
final class HiveRecords {
  private HiveRecords() {}

  interface Source {
    /** Null after the last. A record is valid until the next call. */
    @Nullable Writable next() throws IOException;
  }

  static final class Reader implements Source, Closeable {
    private final Source source;
    private final Closeable file;

    private Reader(Source source, Closeable file) {
      this.source = source;
      this.file = file;
    }

    @Override
    public @Nullable Writable next() throws IOException {
      return source.next();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  static Reader open(HiveFiles files, Path path, long length) throws IOException {
    FileSplit whole = new FileSplit(path, 0, length, new String[0]);
    switch (files.format) {
      case ORC:
        return orc(files, path);
      case PARQUET:
        ParquetReader<ArrayWritable> parquet = ParquetRecords.open(files, path);
        return new Reader(parquet::read, parquet);
      default:
        TextInputFormat text = new TextInputFormat();
        text.configure(files.job);
        return of(text.getRecordReader(whole, files.job, Reporter.NULL));
    }
  }

  private static <K, V extends Writable> Reader of(RecordReader<K, V> records) {
    K key = records.createKey();
    V record = records.createValue();
    return new Reader(() -> records.next(key, record) ? record : null, records::close);
  }

  private static Reader orc(HiveFiles files, Path path) throws IOException {
    TypeDescription table = TypeDescription.createStruct();
    files.columns.forEach(
        column ->
            table.addField(
                column.getName(),
                OrcInputFormat.convertTypeInfo(
                    TypeInfoUtils.getTypeInfoFromTypeString(column.getType()))));
    org.apache.hadoop.hive.ql.io.orc.Reader file =
        OrcFile.createReader(path, OrcFile.readerOptions(files.job));
    org.apache.hadoop.hive.ql.io.orc.RecordReader rows =
        file.rowsOptions(
            file.options()
                .schema(table)
                .isSchemaEvolutionCaseAware(false)
                .forcePositionalEvolution(
                    OrcConf.FORCE_POSITIONAL_EVOLUTION.getBoolean(files.job)));
    return new Reader(() -> rows.hasNext() ? (Writable) rows.next(null) : null, rows::close);
  }

  static RecordWriter create(HiveFiles files, Path path) throws IOException {
    switch (files.format) {
      case ORC:
        return new OrcOutputFormat()
            .getHiveRecordWriter(
                files.job, path, Writable.class, false, files.properties, Reporter.NULL);
      case PARQUET:
        return new MapredParquetOutputFormat()
            .getHiveRecordWriter(
                files.job, path, Writable.class, false, files.properties, Reporter.NULL);
      default:
        return lines(new BufferedOutputStream(path.getFileSystem(files.job).create(path, false)));
    }
  }

  private static RecordWriter lines(OutputStream out) {
    return new RecordWriter() {
      @Override
      public void write(Writable record) throws IOException {
        out.write(((Text) record).getBytes(), 0, ((Text) record).getLength());
        out.write('\n');
      }

      @Override
      public void close(boolean abort) throws IOException {
        out.close();
      }
    };
  }
}
