package io.seatunnelgravitino.transport.file;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import io.seatunnelgravitino.runtime.delegate.StockOptions;
import io.seatunnelgravitino.runtime.delegate.StockSink;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import io.seatunnelgravitino.transport.format.Format;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.jspecify.annotations.Nullable;

/** Where files are. It travels with the job, and is opened on the node that uses it. */
public final class Location implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String STOCK = "org.apache.seatunnel.connectors.seatunnel.file.";
  private static final String LOCAL_FILES = "LocalFile";

  /** The file system, and the path on it. */
  private static final Pattern URI_PARTS = Pattern.compile("(?s)([^:/]+:(?://[^/]*)?)?(.*)");

  private final String path;
  private final @Nullable String connector;
  private final StockOptions settings;

  private Location(String path, @Nullable String connector, StockOptions settings) {
    this.path = path;
    this.connector = connector;
    this.settings = settings;
  }

  /** A URI for the engine's Hadoop, with settings on top of its own. */
  public static Location of(String uri, StockOptions hadoopSettings) {
    return new Location(uri, null, hadoopSettings);
  }

  /** A path on the file system that a stock connector, such as S3File, makes of its options. */
  public static Location ofConnector(String connector, String path, StockOptions options) {
    StockConnector.sink(connector);
    return new Location(path, connector, options);
  }

  Folder open() throws IOException {
    try {
      if (connector == null) {
        return Folder.at(path, hadoopSettings());
      }
      StockConnector stock = stock();
      return stock.call(
          () -> {
            Class<?> proxy = stock.classLoader().loadClass(STOCK + "hadoop.HadoopFileSystemProxy");
            Object loggedIn = ConstructorUtils.invokeConstructor(proxy, stockConfiguration());
            return Folder.on(MethodUtils.invokeMethod(loggedIn, "getFileSystem"), path);
          });
    } catch (NoClassDefFoundError e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          "files are reached through Hadoop, which lacks "
              + e.getMessage()
              + ". Put org.apache.seatunnel:seatunnel-hadoop3-3.1.4-uber, and the jars for your"
              + " file system, in SeaTunnel's lib folder on every node.",
          e);
    }
  }

  private Map<String, String> hadoopSettings() {
    return Maps.transformValues(settings.get(), String::valueOf);
  }

  /** Every stock file connector holds the same Parquet and ORC code. */
  StockConnector stock() {
    return StockConnector.sink(connector == null ? LOCAL_FILES : connector);
  }

  /** The stock code's own {@code HadoopConf} for this place. */
  Object stockConfiguration() throws ReflectiveOperationException {
    StockConnector stock = stock();
    if (connector == null) {
      Object configuration =
          ConstructorUtils.invokeConstructor(
              stock.classLoader().loadClass(STOCK + "config.HadoopConf"), part(1) + "/");
      MethodUtils.invokeMethod(configuration, "setExtraOptions", new HashMap<>(hadoopSettings()));
      return configuration;
    }
    // Each connector has its own options and logins. Its sink digests them, and touches no file.
    Map<String, Object> options = new HashMap<>(settings.get());
    options.put("file_format_type", "json");
    Object sink = stock.newSink(CatalogTableUtil.buildSimpleTextTable(), options, new JobContext());
    return FieldUtils.readField(sink, "hadoopConf", true);
  }

  /** The stock sink for Parquet or ORC files here. The job's options go to it. */
  public StockSink columnarSink(
      Format format, StockOptions ofJob, JobContext job, TargetSchema schema) {
    String byScheme = path.startsWith("file:") ? LOCAL_FILES : "HdfsFile";
    String folder = connector == null ? part(2) : path;
    StockOptions options =
        () -> {
          Map<String, Object> all = new HashMap<>();
          if (connector == null) {
            all.put("fs.defaultFS", part(1));
          }
          // On the same file system, so that a finished file is renamed rather than copied.
          all.put("tmp_path", folder + "/.pending");
          all.putAll(ofJob.get());
          all.put("path", folder);
          all.put("file_format_type", format.toString());
          return all;
        };
    return new StockSink(
        connector == null ? byScheme : connector, options, job, schema, new ColumnarShape(format));
  }

  private String part(int number) {
    Matcher parts = URI_PARTS.matcher(path);
    return parts.matches() && parts.group(number) != null ? parts.group(number) : "file:";
  }

  static ConnectorException failure(Object path, IOException cause) {
    return ConnectorException.about(path, ErrorCode.TRANSPORT_ERROR, cause.toString(), cause);
  }

  @Override
  public String toString() {
    return path;
  }
}
