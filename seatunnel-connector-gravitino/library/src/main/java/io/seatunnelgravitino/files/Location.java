package io.seatunnelgravitino.files;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.stock.StockConnector;
import io.seatunnelgravitino.stock.StockOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.common.JobContext;
import org.jspecify.annotations.Nullable;

/** Where files are. It travels with the job, and is opened on the node that uses it. */
public final class Location implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String STOCK_FILE_SYSTEM =
      "org.apache.seatunnel.connectors.seatunnel.file.hadoop.HadoopFileSystemProxy";

  private final String path;
  private final @Nullable String connector;
  private final StockOptions settings;

  /** Work on an open folder. */
  interface Work<T> {
    T on(Folder folder) throws IOException;
  }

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
    return new Location(path, connector, options);
  }

  /** Opens the folder for one piece of work. */
  <T> T with(Work<T> work) {
    try (Folder folder = open()) {
      return work.on(folder);
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  Folder open() throws IOException {
    try {
      return connector == null
          ? Folder.at(path, Maps.transformValues(settings.get(), String::valueOf))
          : Folder.on(stockFileSystem(StockConnector.source(connector)), path);
    } catch (NoClassDefFoundError e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          "files are reached through Hadoop, which lacks "
              + e.getMessage()
              + ". Put seatunnel-hadoop3-3.1.4-uber, and the jars for your file system, in"
              + " SeaTunnel's lib folder on every node.",
          e);
    }
  }

  /** Each file connector has its own options and logins, and keeps the result in its source. */
  private Object stockFileSystem(StockConnector stock) {
    Map<String, Object> options = new HashMap<>(settings.get());
    options.put("file_format_type", "binary");
    Object source = stock.newSource(options, new JobContext());
    return stock.call(
        () -> {
          Object configuration;
          if (FieldUtils.getField(source.getClass(), "hadoopConf", true) != null) {
            configuration = FieldUtils.readField(source, "hadoopConf", true);
          } else {
            Object all = FieldUtils.readField(source, "baseMultipleTableFileSourceConfig", true);
            List<?> tables = (List<?>) MethodUtils.invokeMethod(all, "getFileSourceConfigs");
            configuration = MethodUtils.invokeMethod(tables.get(0), "getHadoopConfig");
          }
          Class<?> proxy = stock.classLoader().loadClass(STOCK_FILE_SYSTEM);
          return MethodUtils.invokeMethod(
              ConstructorUtils.invokeConstructor(proxy, configuration), "getFileSystem");
        });
  }

  static ConnectorException failure(Object path, IOException cause) {
    return new ConnectorException(ErrorCode.TRANSPORT_ERROR, path + ": " + cause, cause);
  }

  @Override
  public String toString() {
    return path;
  }
}
