package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.Iterables;
import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.runtime.sink.MemoryTable;
import io.seatunnelgravitino.runtime.sink.StagedRows;
import io.seatunnelgravitino.runtime.sink.TestSink;
import io.seatunnelgravitino.runtime.source.RowOutput;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.seatunnel.api.common.metrics.AbstractMetricsContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.event.Event;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableCommitInfo;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableState;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * A source task and a sink task with the private fields of Zeta's, around the engine's own
 * multi-table writer. Unlike a real engine, it can be made to do something to each row in between.
 */
final class FakeZeta implements AutoCloseable {
  final MemoryTable target = new MemoryTable();
  final SinkWriter<SeaTunnelRow, MultiTableCommitInfo, MultiTableState> writer;
  final RowOutput output;
  private final TestSink sink;

  private record Listener(ExecutionContext taskExecutionContext) implements EventListener {
    @Override
    public void onEvent(Event event) {}
  }

  private record ExecutionContext(Task task) {}

  private record Task(Group taskBelongGroup, List<Object> allCycles, List<Object> outputs) {}

  private record Group(List<Task> tasks) {}

  private record IntermediateQueueFlowLifeCycle(IntermediateQueue queue) {}

  private record IntermediateQueue(Object queue) {}

  private record SinkFlowLifeCycle(SinkAction sinkAction, Object writer) {}

  private record SinkAction(Object sink) {}

  private record Gate(Optional<?> bytesRateLimiter, Optional<?> countRateLimiter) {}

  private record SourceCollector(
      List<Object> outputs, Gate flowControlGate, Consumer<SeaTunnelRow> next)
      implements Collector<SeaTunnelRow> {
    @Override
    public void collect(SeaTunnelRow row) {
      next.accept(row);
    }

    @Override
    public Object getCheckpointLock() {
      return this;
    }
  }

  /**
   * @param between what becomes of each row between the two tasks
   * @param isTransform whether that is a step of the sink's task, as behind an asynchronous
   *     boundary
   */
  FakeZeta(SourceTable table, UnaryOperator<SeaTunnelRow> between, boolean isTransform)
      throws IOException {
    Group group = new Group(new ArrayList<>());
    Object queue = new IntermediateQueueFlowLifeCycle(new IntermediateQueue(new Object()));
    Task sourceTask = new Task(group, List.of(queue, "the source"), List.of(queue));
    Task sinkTask =
        new Task(
            group,
            new ArrayList<>(isTransform ? List.of(queue, "a transform") : List.of(queue)),
            List.of());
    group.tasks.addAll(List.of(sourceTask, sinkTask));

    sink = new TestSink(Tables.sink(table.produced(), true), target);
    var multiTable = TestSink.multiTable(sink);
    writer =
        multiTable.createWriter(
            new DefaultSinkWriterContext(0, 1, new Listener(new ExecutionContext(sinkTask))));
    sinkTask.allCycles.add(new SinkFlowLifeCycle(new SinkAction(multiTable), writer));

    Gate noLimits = new Gate(Optional.empty(), Optional.empty());
    var collector =
        new SourceCollector(sourceTask.outputs, noLimits, row -> write(between.apply(row)));
    output =
        new RowOutput(
            List.of(table),
            readerContext(new Listener(new ExecutionContext(sourceTask))),
            collector,
            true);
  }

  private static SourceReader.Context readerContext(EventListener listener) {
    MetricsContext metrics = new AbstractMetricsContext() {};
    return (SourceReader.Context)
        Proxy.newProxyInstance(
            FakeZeta.class.getClassLoader(),
            new Class<?>[] {SourceReader.Context.class},
            (proxy, method, arguments) ->
                method.getName().equals("getEventListener") ? listener : metrics);
  }

  void write(SeaTunnelRow row) {
    try {
      writer.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes a checkpoint, and returns the rows that the target then shows. */
  List<String> checkpoint() throws IOException {
    output.link().ifPresent(DirectLink::flush);
    return finishCheckpoint(writer.prepareCommit().orElseThrow());
  }

  List<String> finishCheckpoint(MultiTableCommitInfo prepared) throws IOException {
    writer.snapshotState(1);
    var committer = sink.createAggregatedCommitter().orElseThrow();
    committer.commit(
        List.of(
            committer.combine(
                List.of(
                    (StagedRows) Iterables.getOnlyElement(prepared.getCommitInfo().values())))));
    return target.visible;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
