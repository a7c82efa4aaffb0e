package io.seatunnelgravitino.runtime.delegate;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.common.PluginIdentifierInterface;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.configuration.util.ConfigValidator;
import org.apache.seatunnel.api.configuration.util.OptionValidationException;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.factory.Factory;
import org.apache.seatunnel.api.table.factory.TableSinkFactory;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.api.table.factory.TableSourceFactory;
import org.apache.seatunnel.api.table.factory.TableSourceFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * An installed stock connector, in a class loader of its own. Every call into it goes through
 * {@link #call} or {@link #run}, since connectors find their classes through the thread's loader.
 */
public final class StockConnector {
  /** How a factory says that its connector is built by {@code prepare(config)}. */
  private static final String OLD_API = "the deprecated Plugin will be used";

  /**
   * By jar and its time of change. This class belongs to the job's class loader, so the map goes
   * when that does; on an engine that reuses the loader, it holds one entry per jar.
   */
  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final String name;
  private final ClassLoader loader;
  private final Path lib;

  /** Work inside a stock connector. */
  @FunctionalInterface
  public interface Call<T> {
    T call() throws Exception;
  }

  /** Work inside a stock connector that has no result. */
  @FunctionalInterface
  public interface Step {
    void run() throws Exception;
  }

  private StockConnector(String role, String name) {
    ConnectorFolder folder = ConnectorFolder.locate();
    try {
      Path jar = folder.jarOf(role, name);
      List<URL> classPath = folder.classPath(role, name);
      this.loader =
          LOADERS.computeIfAbsent(
              jar + "@" + Files.getLastModifiedTime(jar), key -> new StockClassLoader(classPath));
    } catch (IOException e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED, "cannot look for the " + name + " " + role + ": " + e, e);
    }
    this.name = name;
    this.lib = folder.lib();
  }

  /** Throws NOT_INSTALLED, saying what to put where, if this node lacks the source. */
  public static StockConnector source(String name) {
    return new StockConnector("source", name);
  }

  /** Throws NOT_INSTALLED, saying what to put where, if this node lacks the sink. */
  public static StockConnector sink(String name) {
    return new StockConnector("sink", name);
  }

  /** Sees the connector's classes and the libraries in its jar. */
  public ClassLoader classLoader() {
    return loader;
  }

  /** Checked exceptions come out unchecked, with their cause. */
  public <T> T call(Call<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader outer = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.call();
    } catch (LinkageError | ServiceConfigurationError e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          String.format(
              "the %s connector cannot be loaded (%s). Its version must be the engine's, and the"
                  + " libraries that its page in SeaTunnel's manual lists must be in %s",
              name, Throwables.getRootCause(e), lib),
          e);
    } catch (OptionValidationException e) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION, "in the options of " + name + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        thread.interrupt();
      }
      throw new IllegalStateException("The " + name + " connector failed: " + e, e);
    } finally {
      thread.setContextClassLoader(outer);
    }
  }

  public void run(Step work) {
    call(
        () -> {
          work.run();
          return this;
        });
  }

  /**
   * A stock connector's state, as its own serializer writes it, in the form that a checkpoint
   * keeps.
   */
  <T> String toText(T state, Call<Serializer<T>> serializer) {
    return call(() -> Checkpoints.toText(serializer.call().serialize(state)));
  }

  <T> T fromText(String text, Call<Serializer<T>> serializer) {
    return call(() -> serializer.call().deserialize(Checkpoints.fromText(text)));
  }

  /** Steps back out of a stock connector: transforms and sinks expect the job's class loader. */
  public static void within(ClassLoader jobLoader, Runnable work) {
    Thread thread = Thread.currentThread();
    ClassLoader inner = thread.getContextClassLoader();
    thread.setContextClassLoader(jobLoader);
    try {
      work.run();
    } finally {
      thread.setContextClassLoader(inner);
    }
  }

  /** Builds the stock source as the engine would. Use it only inside {@link #call}. */
  @SuppressWarnings({"unchecked", "deprecation"})
  public SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> newSource(
      Map<String, Object> options, JobContext job) {
    ReadonlyConfig config = config(options);
    return call(
        () -> {
          SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> source;
          TableSourceFactory factory = factory(TableSourceFactory.class);
          if (factory != null && isImplemented(() -> factory.createSource(null))) {
            ConfigValidator.of(config).validate(factory.optionRule());
            source =
                factory
                    .<SeaTunnelRow, SourceSplit, Serializable>createSource(
                        new TableSourceFactoryContext(config, loader))
                    .createSource();
          } else {
            source = plugin(SeaTunnelSource.class);
            source.prepare(config.toConfig());
          }
          source.setJobContext(job);
          return source;
        });
  }

  /** Builds the stock sink as the engine would, but never runs its save modes. */
  @SuppressWarnings({"unchecked", "deprecation"})
  public SeaTunnelSink<SeaTunnelRow, Object, Object, Object> newSink(
      CatalogTable table, Map<String, Object> options, JobContext job) {
    ReadonlyConfig config = config(options);
    return call(
        () -> {
          SeaTunnelSink<SeaTunnelRow, Object, Object, Object> sink;
          TableSinkFactory<SeaTunnelRow, Object, Object, Object> factory =
              factory(TableSinkFactory.class);
          if (factory != null && isImplemented(() -> factory.createSink(null))) {
            TableSinkFactoryContext context =
                TableSinkFactoryContext.replacePlaceholderAndCreate(
                    table, config, loader, factory.excludeTablePlaceholderReplaceKeys());
            ConfigValidator.of(context.getOptions()).validate(factory.optionRule());
            sink = factory.createSink(context).createSink();
            sink.setJobContext(job);
          } else {
            sink = plugin(SeaTunnelSink.class);
            sink.prepare(config.toConfig());
            sink.setJobContext(job);
            sink.setTypeInfo(table.getSeaTunnelRowType());
          }
          return sink;
        });
  }

  /**
   * Throws if the options break the sink's own rules. It builds nothing, as the table may be
   * missing.
   */
  public void checkSinkOptions(Map<String, Object> options) {

    run(
        () -> {
          TableSinkFactory<?, ?, ?, ?> factory = factory(TableSinkFactory.class);
          if (factory != null && isImplemented(() -> factory.createSink(null))) {
            ConfigValidator.of(config(options)).validate(factory.optionRule());
          }
        });
  }

  private ReadonlyConfig config(Map<String, Object> options) {
    Map<String, Object> all = new LinkedHashMap<>(options);
    all.put("plugin_name", name);
    return ReadonlyConfig.fromMap(all);
  }

  private <F extends Factory> @Nullable F factory(Class<F> kind) {
    for (Factory factory : ServiceLoader.load(Factory.class, loader)) {
      if (kind.isInstance(factory) && factory.factoryIdentifier().equalsIgnoreCase(name)) {
        return kind.cast(factory);
      }
    }
    return null;
  }

  private <P extends PluginIdentifierInterface> P plugin(Class<P> kind) {
    for (P plugin : ServiceLoader.load(kind, loader)) {
      if (plugin.getPluginName().equalsIgnoreCase(name)) {
        return plugin;
      }
    }
    throw new ConnectorException(
        ErrorCode.NOT_INSTALLED,
        "the jar that plugin-mapping.properties gives for " + name + " holds no such connector");
  }

  /** The engine's own probe: a call with no context, which a real factory fails in another way. */
  private static boolean isImplemented(Runnable probe) {
    try {
      probe.run();
      return true;
    } catch (RuntimeException e) {
      return !String.valueOf(e.getMessage()).contains(OLD_API);
    }
  }
}
