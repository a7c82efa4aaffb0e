package io.seatunnelgravitino.runtime.sink;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ObjectArrays;
import com.google.common.io.Closer;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.plan.SchemaEvolution;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.zeta.ClusterMap;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import io.seatunnelgravitino.runtime.zeta.WriterInlet;
import io.seatunnelgravitino.runtime.zeta.WriterProxy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * The writer that the engine runs, for one table of any provider or transport. It keeps the target
 * fit for the rows, projects each row, and has all of them staged at each checkpoint.
 */
public final class GravitinoSinkWriter
    implements SinkWriter<SeaTunnelRow, StagedRows, byte[]>,
        SupportMultiTableSinkWriter<WriterGroup.Manager>,
        WriterInlet.Receiver {
  private final SinkTable table;
  private final Destination destination;
  private final Context context;
  private final WriterInlet inlet;
  private final Upstream upstream;
  private final IncomingSchema schema;
  private final List<JsonNode> restored = new ArrayList<>();
  private final List<JsonNode> restoredBacklog = new ArrayList<>();
  private final Optional<BatchPublisher> batchPublisher;

  /**
   * By the number of live columns that a row brings. Kept, so that a row never waits for Gravitino.
   */
  private final Map<Integer, TablePlan> plans = new HashMap<>();

  /** Only where the engine gives the writer none, as 2.3.13 does for a sink with several inputs. */
  private WriterGroup.@Nullable Manager ownManager;

  private volatile @Nullable WriterGroup group;
  private volatile @Nullable TableWriter target;

  /** Both only where the rows are published at the job's end. */
  private volatile @Nullable BatchCommit batch;

  private @Nullable Backlog backlog;
  private @Nullable RowProjection projection;
  private @Nullable StagedRows staged;
  private int boundLiveColumns;

  private GravitinoSinkWriter(
      SinkTable table, Destination destination, Context context, List<byte[]> states) {
    this.table = table;
    this.destination = destination;
    this.context = context;
    this.upstream = new Upstream(context);
    this.batchPublisher = table.isStreaming() ? Optional.empty() : destination.batchPublisher();
    this.schema = new IncomingSchema(table, ClusterMap::new);
    boolean takesLiveColumns =
        destination.follows() != Destination.Follows.NO_CHANGES
            && table.policy().evolution() != SchemaEvolution.IGNORE;
    this.inlet = new WriterInlet(this, table.incoming(), context, takesLiveColumns);
    for (byte[] bytes : states) {
      JsonNode state = Checkpoints.read(Checkpoints.Kind.WRITER, bytes);
      schema.restore(state.path("rows"));
      restored.add(state.path("target"));
      if (batchPublisher.isPresent()) {
        Backlog.resume(table, state.path("batch"), context.getNumberOfParallelSubtasks());
        restoredBacklog.add(state.path("batch"));
      }
    }
  }

  /**
   * @param states what a checkpoint holds for this writer; none for a fresh job
   */
  public static SinkWriter<SeaTunnelRow, StagedRows, byte[]> create(
      SinkTable table, Destination destination, Context context, List<byte[]> states) {
    GravitinoSinkWriter writer = new GravitinoSinkWriter(table, destination, context, states);
    return WriterProxy.around(writer, writer.inlet);
  }

  @Override
  public WriterGroup.Manager initMultiTableResourceManager(int tables, int queues) {
    return new WriterGroup.Manager();
  }

  @Override
  public void setMultiTableResourceManager(
      MultiTableResourceManager<WriterGroup.Manager> manager, int queue) {
    WriterGroup joined = manager.getSharedResource().get().group(queue);
    group = joined;
    try {
      joined.guard(() -> open(joined));
    } catch (RuntimeException e) {
      // The engine closes nothing when a writer fails to start.
      manager.close();
      throw e;
    }
  }

  private TableWriter open(WriterGroup joined) throws IOException {
    SharedResources shared = joined.shared;
    BatchCommit commit =
        batchPublisher
            .map(
                publisher ->
                    shared.get(
                        BatchCommit.class,
                        () -> new BatchCommit(table, publisher, context, shared)))
            .orElse(null);
    TableWriter opened = destination.openWriter(context, shared, restored);
    target = opened;
    shared.register(this::closeTarget);
    if (commit != null) {
      backlog = new Backlog(table, opened, this::boundTarget, restoredBacklog);
      commit.add(backlog);
      joined.onFailure(commit::noteFailure);
      batch = commit;
    }
    // A stream's first row may come when Gravitino is down. A batch task may never see this table,
    // and so leaves it alone until a row comes.
    boolean bindsNow = !schema.isUnsettled() && (table.isStreaming() || !schema.lost().isEmpty());
    if (bindsNow || destination.follows() == Destination.Follows.NO_CHANGES) {
      bind(0);
    }
    return opened;
  }

  private synchronized WriterGroup group() {
    if (group == null) {
      ownManager = new WriterGroup.Manager();
      setMultiTableResourceManager(ownManager, 0);
    }
    return requireNonNull(group);
  }

  private TableWriter target() {
    return requireNonNull(target);
  }

  @Override
  public Optional<Integer> primaryKey() {
    return target().keyField(schema.current());
  }

  @Override
  public void write(SeaTunnelRow row) {
    group()
        .guard(
            () -> {
              inlet.accept(row);
              return true;
            });
  }

  @Override
  public void receive(SeaTunnelRow row, @Nullable Object[] liveValues) throws IOException {
    if (schema.isUnsettled()) {
      settle();
    }
    @Nullable Object[] fields = schema.fieldsOf(row, upstream);
    if (projection == null || liveValues.length != boundLiveColumns) {
      bind(liveValues.length);
    }
    if (liveValues.length > 0) {
      fields = ObjectArrays.concat(fields, liveValues, Object.class);
    }
    target().write(row.getRowKind(), requireNonNull(projection).apply(row.getRowKind(), fields));
    count(1);
  }

  private void count(int rows) {
    if (backlog != null) {
      backlog.rows += rows;
    }
  }

  @Override
  public void receive(RowBlock block) throws IOException {
    boundTarget().write(block);
    count(block.rows());
  }

  private TableWriter boundTarget() throws IOException {
    if (projection == null) {
      bind(0);
    }
    return target();
  }

  @Override
  public boolean isWrittenBy(Class<?> writer) {
    group();
    return writer.isInstance(target);
  }

  @Override
  public <W, T> T ask(Class<W> writer, Function<W, T> question) {
    return group().guard(() -> question.apply(writer.cast(boundTarget())));
  }

  @Override
  public boolean publishesAtEnd() {
    return batchPublisher.isPresent();
  }

  @Override
  public boolean awaitPublication() {
    return requireNonNull(batch).awaitPublication();
  }

  @Override
  public void onSourceFailure(RuntimeException cause) {
    Optional.ofNullable(batch).ifPresent(commit -> commit.noteFailure(cause));
  }

  @Override
  public void onSourceStartsOver() {
    group();
    requireNonNull(batch).noteSourceStartsOver();
  }

  @Override
  public boolean hasStopped() {
    WriterGroup joined = group;
    return joined != null && joined.hasStopped();
  }

  private void settle() throws IOException {
    if (schema.settle() && projection != null) {
      reshape(ImmutableList.of());
    }
  }

  @Override
  public void onSchemaChange(Object engineEvent) {
    group()
        .guard(
            () -> {
              if (schema.isUnsettled()) {
                settle();
              }
              Optional<List<ColumnEvent>> events = schema.apply(engineEvent);
              if (events.isPresent()) {
                reshape(events.get());
              }
              return true;
            });
  }

  /** For when the rows have other columns from now on. */
  private void reshape(List<ColumnEvent> events) throws IOException {
    if (destination.follows() != Destination.Follows.ALL_CHANGES) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.UNSUPPORTED,
          "the source changed its columns, and only a stream into a database can follow that."
              + " Start the job afresh, and the table is evolved first.");
    }
    plans.clear();
    plans.put(0, target().evolve(schema.current(), events, schema.lost()));
    bind(0);
  }

  private TablePlan plan(int liveColumns) {
    TablePlan plan = plans.get(liveColumns);
    if (plan == null) {
      List<ColumnDefinition> columns = new ArrayList<>(schema.current().columnList());
      columns.addAll(inlet.liveColumns().subList(0, liveColumns));
      plan =
          target().evolve(schema.current().withColumns(columns), ImmutableList.of(), schema.lost());
      plans.put(liveColumns, plan);
    }
    return plan;
  }

  private void bind(int liveColumns) throws IOException {
    Optional.ofNullable(batch).ifPresent(BatchCommit::repeatRefusal);
    projection = target().bind(plan(liveColumns));
    boundLiveColumns = liveColumns;
  }

  @Override
  public Optional<StagedRows> prepareCommit() {
    staged = group().guard(() -> new StagedRows(this));
    return Optional.of(staged);
  }

  /** The last call of a checkpoint, and so the one that stages: no row can come in between. */
  @Override
  public List<byte[]> snapshotState(long checkpointId) {
    if (group().isFirstAt(checkpointId)) {
      inlet.drainQueue();
    }
    return group()
        .guard(
            () -> {
              ObjectNode state = Json.object();
              List<String> forCommitter = ImmutableList.of();
              if (backlog == null) {
                forCommitter = target().stage(new Checkpoint(checkpointId, true));
              } else {
                state.set("batch", requireNonNull(batch).stage(backlog, checkpointId));
              }
              requireNonNull(staged, "prepareCommit comes first").fill(forCommitter);
              staged = null;
              state.set("target", target().state());
              state.set("rows", schema.state());
              if (!inlet.liveColumns().isEmpty()) {
                // On a quiet topic, no row would bring a new column to the target.
                plan(inlet.liveColumns().size());
              }
              inlet.countCommitted();
              // The engine serializes the list too, so it must not be of a class from our jar.
              return Collections.singletonList(Checkpoints.write(state));
            });
  }

  void checkpointComplete() {
    BatchCommit commit = batch;
    if (commit != null) {
      commit.checkpointComplete(requireNonNull(group));
    } else {
      Optional.ofNullable(target).ifPresent(TableWriter::checkpointComplete);
    }
  }

  void checkpointAborted() {
    Optional.ofNullable(target).ifPresent(TableWriter::checkpointAborted);
  }

  /** The task fails next, and closing it discards the rows. */
  @Override
  public void abortPrepare() {}

  @Override
  public void close() throws IOException {
    BatchCommit commit = batch;
    try (Closer closer = Closer.create()) {
      closer.register(this::closeTarget);
      if (commit != null) {
        commit.finish(requireNonNull(group));
      }
    } finally {
      if (ownManager != null) {
        ownManager.close();
      }
    }
  }

  private void closeTarget() throws IOException {
    WriterGroup joined = group;
    if (joined != null) {
      synchronized (joined) {
        joined.stop();
        TableWriter open = target;
        target = null;
        if (open != null) {
          open.close();
        }
      }
    }
  }
}
