package io.seatunnelgravitino.runtime.zeta;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.common.PluginIdentifierInterface;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * What Zeta does not tell a plugin about its task, read from the engine's private fields. Every
 * such read is in this file. The methods throw {@link ReflectiveOperationException} on an engine
 * that is built otherwise.
 *
 * <p>Zeta runs a reader and all that it feeds as one group of tasks in one JVM. A task is a list of
 * steps (a source, transforms, a sink), and tasks are joined by queues, which are steps too.
 */
final class ZetaTask {
  private static final String QUEUE_STEP = "IntermediateQueueFlowLifeCycle";
  private static final String SOURCE_STEP = "SourceFlowLifeCycle";
  private static final String TRANSFORM_STEP = "TransformFlowLifeCycle";
  private static final String SINK_STEP = "SinkFlowLifeCycle";

  private final Object task;

  private ZetaTask(Object task) {
    this.task = task;
  }

  /** The task whose reader or writer was given this listener. */
  static ZetaTask of(EventListener listener) throws ReflectiveOperationException {
    return new ZetaTask(field(field(listener, "taskExecutionContext"), "task"));
  }

  long jobId() throws ReflectiveOperationException {
    return (Long) MethodUtils.invokeMethod(field(task, "taskLocation"), "getJobId");
  }

  /** The key of this task's group in the engine's maps. */
  Object group() throws ReflectiveOperationException {
    return field(field(task, "taskLocation"), "taskGroupLocation");
  }

  int pipelineId() throws ReflectiveOperationException {
    return (Integer) MethodUtils.invokeMethod(field(task, "taskLocation"), "getPipelineId");
  }

  /** Whether this sink task is passing a checkpoint after which it ends. */
  boolean isClosing() throws ReflectiveOperationException {
    return field(sinkStep(), "prepareClose").equals(true);
  }

  /** The metrics of the reader in this task's group. */
  MetricsContext sourceMetrics() throws ReflectiveOperationException {
    return (MetricsContext) field(sourceTask().task, "metricsContext");
  }

  /** The tasks of this one's group that end in a sink. */
  List<ZetaTask> sinkTasks() throws ReflectiveOperationException {
    return tasksWith(SINK_STEP);
  }

  private List<ZetaTask> tasksWith(String step) throws ReflectiveOperationException {
    List<ZetaTask> found = new ArrayList<>();
    for (Object member : items(field(task, "taskBelongGroup"), "tasks")) {
      ZetaTask other = new ZetaTask(member);
      if (!other.steps(step).isEmpty()) {
        found.add(other);
      }
    }
    return found;
  }

  /**
   * Whether this task's only work is to hand the rows of that source task, as they are, to a sink.
   */
  boolean isFedDirectlyBy(ZetaTask source) throws ReflectiveOperationException {
    List<Object> inputs = steps(QUEUE_STEP);
    if (inputs.size() != 1 || items(task, "allCycles").size() != 2) {
      return false;
    }
    for (Object output : items(source.task, "outputs")) {
      if (isStep(output, QUEUE_STEP) && queueOf(output) == queueOf(inputs.get(0))) {
        return true;
      }
    }
    return false;
  }

  private static Object queueOf(Object step) throws ReflectiveOperationException {
    return field(field(step, "queue"), "queue");
  }

  /** Whether a reader's rows go to one step only, and the job sets no {@code read_limit}. */
  static boolean hasOneUnlimitedOutput(Collector<SeaTunnelRow> collector)
      throws ReflectiveOperationException {
    Object limits = field(collector, "flowControlGate");
    return items(collector, "outputs").size() == 1
        && field(limits, "bytesRateLimiter").equals(Optional.empty())
        && field(limits, "countRateLimiter").equals(Optional.empty());
  }

  private ZetaTask sourceTask() throws ReflectiveOperationException {
    return tasksWith(SOURCE_STEP).stream()
        .findFirst()
        .orElseThrow(() -> new NoSuchFieldException("source"));
  }

  /** The source of this task's group. */
  PluginIdentifierInterface source() throws ReflectiveOperationException {
    Object step = sourceTask().steps(SOURCE_STEP).get(0);
    return (PluginIdentifierInterface) field(field(step, "sourceAction"), "source");
  }

  List<CatalogTable> sourceTables() throws ReflectiveOperationException {
    return producedBy(source());
  }

  /** The tables that enter this sink task. Behind transforms that branch, those of every branch. */
  List<CatalogTable> inputTables() throws ReflectiveOperationException {
    if (isFedDirectlyBy(sourceTask())) {
      return sourceTables();
    }
    List<CatalogTable> tables = new ArrayList<>();
    for (ZetaTask other : tasksWith(TRANSFORM_STEP)) {
      for (Object step : other.steps(TRANSFORM_STEP)) {
        tables.addAll(producedBy(requireNonNull(Iterables.getLast(items(step, "transform")))));
      }
    }
    return tables;
  }

  /** A transform of 2.3.8 has one table. An old source has none, and throws. */
  @SuppressWarnings("unchecked")
  private static List<CatalogTable> producedBy(Object plugin) throws ReflectiveOperationException {
    String all = "getProducedCatalogTables";
    return MethodUtils.getAccessibleMethod(plugin.getClass(), all) != null
        ? (List<CatalogTable>) MethodUtils.invokeMethod(plugin, all)
        : ImmutableList.of(
            (CatalogTable) MethodUtils.invokeMethod(plugin, "getProducedCatalogTable"));
  }

  /** A sink task's sinks: one for each table. */
  Collection<?> sinks() throws ReflectiveOperationException {
    Object sink = field(field(sinkStep(), "sinkAction"), "sink");
    return isMultiTable(sink) ? items(sink, "sinks") : ImmutableList.of(sink);
  }

  /** A sink task's writers: one for each table and replica. */
  Collection<?> writers() throws ReflectiveOperationException {
    Object writer = field(sinkStep(), "writer");
    return isMultiTable(writer) ? items(writer, "sinkWriters") : ImmutableList.of(writer);
  }

  /**
   * The queue in front of the calling writer, and the monitor under which the engine's thread
   * writes that queue's rows. Empty where there is no such queue, or no row has ever entered it.
   */
  @SuppressWarnings("unchecked")
  Optional<Map.Entry<BlockingQueue<SeaTunnelRow>, Object>> writerQueue()
      throws ReflectiveOperationException {
    Object writer = field(sinkStep(), "writer");
    if (isMultiTable(writer) && field(writer, "submitted").equals(true)) {
      for (Object monitor : items(writer, "runnable")) {
        if (Thread.holdsLock(monitor)) {
          return Optional.of(
              Maps.immutableEntry((BlockingQueue<SeaTunnelRow>) field(monitor, "queue"), monitor));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether rows wait in this sink task's queues, and a thread is left to write them. It first
   * waits for the row that is being written.
   */
  boolean hasRowsToWrite() throws ReflectiveOperationException {
    boolean waiting = false;
    for (Object step : steps(QUEUE_STEP)) {
      waiting |= queueOf(step) instanceof Collection && !((Collection<?>) queueOf(step)).isEmpty();
    }
    Object writer = field(sinkStep(), "writer");
    for (Object monitor : isMultiTable(writer) ? items(writer, "runnable") : ImmutableList.of()) {
      synchronized (monitor) {
        if (hasFailed(monitor)) {
          return false;
        }
        waiting |= !items(monitor, "queue").isEmpty();
      }
    }
    return waiting;
  }

  /** Whether the thread of a {@link #writerQueue} has ended. */
  static boolean hasFailed(Object monitor) throws ReflectiveOperationException {
    return MethodUtils.invokeMethod(monitor, "getThrowable") != null;
  }

  /** Whether this is one of the stock file sinks, set to write Parquet. */
  static boolean writesParquet(Object sink) throws ReflectiveOperationException {
    return FieldUtils.getField(sink.getClass(), "fileSinkConfig", true) != null
        && field(field(sink, "fileSinkConfig"), "fileFormat").toString().equals("PARQUET");
  }

  private Object sinkStep() throws ReflectiveOperationException {
    return steps(SINK_STEP).stream()
        .findFirst()
        .orElseThrow(() -> new NoSuchFieldException("sink"));
  }

  private List<Object> steps(String kind) throws ReflectiveOperationException {
    return items(task, "allCycles").stream()
        .filter(step -> isStep(step, kind))
        .collect(Collectors.toList());
  }

  private static boolean isStep(Object step, String kind) {
    return step.getClass().getSimpleName().equals(kind);
  }

  private static boolean isMultiTable(Object sinkOrWriter) {
    return sinkOrWriter.getClass().getSimpleName().startsWith("MultiTableSink");
  }

  /** The elements of a collection, or the values of a map. */
  private static Collection<?> items(Object owner, String name)
      throws ReflectiveOperationException {
    Object value = field(owner, name);
    if (!(value instanceof Map) && !(value instanceof Collection)) {
      throw new NoSuchFieldException(name);
    }
    return value instanceof Map ? ((Map<?, ?>) value).values() : (Collection<?>) value;
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = FieldUtils.getField(owner.getClass(), name, true);
    Object value = field == null ? null : field.get(owner);
    if (value == null) {
      throw new NoSuchFieldException(owner.getClass().getName() + "." + name);
    }
    return value;
  }
}
