package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.transport.format.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** A folder, or one file, on any file system that the engine's Hadoop knows. */
public final class Folder implements Closeable {

  private final FileSystem files;
  private final Path root;

  private Folder(FileSystem files, String location) {
    // Checksum files would litter the folder, and fail a file that somebody has edited.
    this.files = files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
    this.root = this.files.makeQualified(new Path(location));
  }

  static Folder at(String location, Map<String, String> hadoopSettings) throws IOException {
    Configuration settings = new Configuration();
    hadoopSettings.forEach(settings::set);
    return new Folder(FileSystem.newInstance(new Path(location).toUri(), settings), location);
  }

  /** On a file system that a stock connector has set up. */
  static Folder on(Object fileSystem, String location) {
    return new Folder((FileSystem) fileSystem, location);
  }

  /**
   * Each file's path and length, at any depth and in order. Names that start with a dot or an
   * underscore are Hadoop's and editors' own, and are left out.
   */
  Map<String, Long> list() throws IOException {
    Map<String, Long> found = new TreeMap<>();
    list(root, found);
    return found;
  }

  private void list(Path folder, Map<String, Long> found) throws IOException {
    for (FileStatus entry : files.listStatus(folder)) {
      String name = entry.getPath().getName();
      boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
      if (hidden && !entry.getPath().equals(root)) {
        continue;
      }
      if (entry.isDirectory()) {
        list(entry.getPath(), found);
      } else {
        found.put(entry.getPath().toString(), entry.getLen());
      }
    }
  }

  long length(String file) throws IOException {
    return files.getFileStatus(new Path(file)).getLen();
  }

  /** The {@code name=value} folders between the root and a file, as Hive and Spark write them. */
  Map<String, String> pathValues(String file) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (Path at = new Path(file).getParent(); at.depth() > root.depth(); at = at.getParent()) {
      String[] parts = at.getName().split("=", 2);
      if (parts.length == 2 && !parts[1].equals("__HIVE_DEFAULT_PARTITION__")) {
        values.put(parts[0], unescaped(parts[1]));
      }
    }
    return values;
  }

  private static String unescaped(String value) throws IOException {
    return URLDecoder.decode(
        value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), "UTF-8");
  }

  Codec.InputFile file(String path) {
    return new Codec.InputFile() {
      @Override
      public String path() {
        return path;
      }

      /** Decompresses a file whose name ends as Hadoop's codecs say, such as {@code .gz}. */
      @Override
      public InputStream open() throws IOException {
        Path file = new Path(path);
        CompressionCodec codec = new CompressionCodecFactory(hadoop()).getCodec(file);
        return codec == null ? files.open(file) : codec.createInputStream(files.open(file));
      }

      @Override
      public Configuration hadoop() {
        return files.getConf();
      }
    };
  }

  /** Starts a file that {@link #list} does not show until it is {@link #publish published}. */
  OutputStream createHidden(String name) throws IOException {
    return files.create(hidden(name), false);
  }

  /**
   * @param retry whether an earlier attempt may have published the file, which is then no longer
   *     hidden
   */
  void publish(String name, boolean retry) throws IOException {
    if (files.exists(hidden(name))) {
      if (!files.rename(hidden(name), new Path(root, name))) {
        throw new IOException("cannot rename " + hidden(name));
      }
    } else if (!retry) {
      throw new IOException(
          hidden(name) + " was written and is not there. Every node must see the same folder.");
    }
  }

  void discard(String name) throws IOException {
    files.delete(hidden(name), false);
  }

  private Path hidden(String name) {
    return new Path(root, "." + name + ".pending");
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
