package io.seatunnelgravitino.cli.iceberg;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** ORC's own writer and reader. */
final class OrcFiles {
  private static final Configuration CONFIGURATION = new Configuration(false);

  private OrcFiles() {}

  /** A file of one row of nulls. */
  static byte[] write(Path folder, TypeDescription schema, CompressionKind compression)
      throws IOException {
    Path file = folder.resolve("data.orc");
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(CONFIGURATION)
            .fileSystem(local())
            .setSchema(schema)
            .compress(compression)
            .overwrite(true);
    try (Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
      VectorizedRowBatch batch = schema.createRowBatch();
      batch.size = 1;
      for (var column : batch.cols) {
        column.noNulls = false;
        column.isNull[0] = true;
      }
      writer.addRowBatch(batch);
    }
    return Files.readAllBytes(file);
  }

  static Reader open(Path folder, byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("ours.orc"), content);
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.toUri()),
        OrcFile.readerOptions(CONFIGURATION).filesystem(local()));
  }

  private static FileSystem local() throws IOException {
    FileSystem local = new org.apache.hadoop.fs.RawLocalFileSystem();
    local.initialize(URI.create("file:///"), CONFIGURATION);
    return local;
  }
}
