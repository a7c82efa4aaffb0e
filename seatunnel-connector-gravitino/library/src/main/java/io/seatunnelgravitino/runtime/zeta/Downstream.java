package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.StockTimeZones;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.common.PluginIdentifierInterface;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where a reader's rows go, and so which side channels it may use: a {@link DirectLink} and {@link
 * LiveColumns}. Both need an engine release that they were tested on, and a writer of ours that the
 * engine's own tasks show to get the reader's rows unchanged.
 */
public final class Downstream {
  private static final Logger LOG = LoggerFactory.getLogger(Downstream.class);

  /** At 64 KB each, the blocks on their way from one reader hold about 2 MB. */
  static final int MAX_BLOCKS_IN_FLIGHT = 32;

  private final Collector<SeaTunnelRow> collector;
  private final MetricsContext metrics;
  private final Semaphore blocksInFlight = new Semaphore(MAX_BLOCKS_IN_FLIGHT);

  /** For each of our sinks that the reader feeds directly: its writers, by table. */
  private final List<ListMultimap<String, WriterInlet>> directSinks = new ArrayList<>();

  private final Map<String, List<CatalogTable>> sinksThatUseJvmZone = new TreeMap<>();
  private boolean mayHaveUnseenWriters;
  private boolean linksDirectly;

  public Downstream(
      SourceReader.Context context, Collector<SeaTunnelRow> collector, boolean directCopy) {
    this.collector = collector;
    this.metrics = context.getMetricsContext();
    try {
      ZetaTask source = ZetaTask.of(context.getEventListener());
      for (ZetaTask sink : source.sinkTasks()) {
        noteStockSinks(sink);
        if (sink.isFedDirectlyBy(source)) {
          noteWriters(sink);
        }
      }
      linksDirectly = directCopy && Engine.isTested() && ZetaTask.hasOneUnlimitedOutput(collector);
    } catch (ReflectiveOperationException e) {
      LOG.info(
          "The tasks of SeaTunnel {} are built in an unknown way: {}",
          Engine.version(),
          e.toString());
      mayHaveUnseenWriters = true;
    }
  }

  private void noteStockSinks(ZetaTask task) throws ReflectiveOperationException {
    for (Object sink : task.sinks()) {
      String name = ((PluginIdentifierInterface) sink).getPluginName();
      if (StockTimeZones.usesJvmZone(name) || ZetaTask.writesParquet(sink)) {
        sinksThatUseJvmZone
            .computeIfAbsent(name, key -> new ArrayList<>())
            .addAll(task.inputTables());
        return;
      }
    }
  }

  private void noteWriters(ZetaTask task) throws ReflectiveOperationException {
    ListMultimap<String, WriterInlet> byTable = ArrayListMultimap.create();
    for (Object writer : task.writers()) {
      Object handler = handlerOf(writer);
      if (handler instanceof WriterProxy) {
        WriterInlet inlet = ((WriterProxy) handler).inlet;
        byTable.put(inlet.table, inlet);
      } else {
        // Later engines may load our jar once for the source and again for the sink.
        mayHaveUnseenWriters |= handler.getClass().getName().equals(WriterProxy.class.getName());
      }
    }
    directSinks.add(byTable);
  }

  private static Object handlerOf(Object writer) {
    return Proxy.isProxyClass(writer.getClass()) ? Proxy.getInvocationHandler(writer) : writer;
  }

  /**
   * Tells the writers that this reader will start over after a restore, if every one of them can
   * forget the rows that it has had. Returns whether they can.
   */
  public static boolean agreesToStartOver(SourceReader.Context context) {
    List<Object> writers = writersOf(context);
    List<WriterInlet.Receiver> able = thatPublishAtEnd(writers);
    boolean all = !able.isEmpty() && able.size() == writers.size();
    if (all) {
      able.forEach(WriterInlet.Receiver::onSourceStartsOver);
    }
    return all;
  }

  /** The reader's writers whose rows show only when the whole job has succeeded. */
  public static List<WriterInlet.Receiver> thatPublishAtEnd(SourceReader.Context context) {
    return thatPublishAtEnd(writersOf(context));
  }

  private static List<WriterInlet.Receiver> thatPublishAtEnd(List<Object> writers) {
    return writers.stream()
        .map(Downstream::handlerOf)
        .filter(WriterProxy.class::isInstance)
        .map(handler -> ((WriterProxy) handler).inlet.receiver)
        .filter(WriterInlet.Receiver::publishesAtEnd)
        .collect(Collectors.toList());
  }

  /** None on an engine that does not show them. */
  private static List<Object> writersOf(SourceReader.Context context) {
    List<Object> writers = new ArrayList<>();
    try {
      for (ZetaTask sink : ZetaTask.of(context.getEventListener()).sinkTasks()) {
        writers.addAll(sink.writers());
      }
      return writers;
    } catch (ReflectiveOperationException unknownEngine) {
      return ImmutableList.of();
    }
  }

  /** The stock sinks that would shift an instant, by name, with the tables that enter them. */
  public Map<String, List<CatalogTable>> sinksThatUseJvmZone() {
    return sinksThatUseJvmZone;
  }

  /** Empty unless the table's rows go to one writer of ours, and nowhere else. */
  public Optional<DirectLink> directLink(CatalogTable table) {
    if (!linksDirectly || directSinks.size() != 1) {
      return Optional.empty();
    }
    // With multi_table_sink_replica, the engine picks one of several writers for each row.
    List<WriterInlet> writers = directSinks.get(0).get(table.getTablePath().toString());
    return writers.size() == 1
        ? Optional.of(new DirectLink(table, writers.get(0), collector, blocksInFlight, metrics))
        : Optional.empty();
  }

  /** Empty if no sink would take a column that the table gains. */
  public Optional<LiveColumns> liveColumns(TableId id, CatalogTable table) {
    LiveColumns columns =
        new LiveColumns(
            id,
            table.getSeaTunnelRowType().getTotalFields(),
            Engine.isTested() && !mayHaveUnseenWriters);
    boolean followed = mayHaveUnseenWriters;
    for (ListMultimap<String, WriterInlet> sink : directSinks) {
      LiveColumns.Receiver receiver = columns.new Receiver();
      for (WriterInlet inlet : sink.get(table.getTablePath().toString())) {
        followed |= inlet.follow(receiver);
      }
    }
    return followed ? Optional.of(columns) : Optional.empty();
  }
}
