package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ObjectArrays;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.EvolvingWriter;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.IncomingSchema;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes one table through its task's {@link WriteSession}, and keeps the table fit for the rows.
 */
final class JdbcWriter
    implements SinkWriter<SeaTunnelRow, JdbcSink.HeldRows, byte[]>,
        SupportMultiTableSinkWriter<Map<Integer, WriteSession>>,
        EvolvingWriter,
        RowBlock.Writer {
  private final Dialect dialect;
  private final SinkTable table;
  private final boolean parallel;
  private final IncomingSchema schema;
  private final LiveColumns.@Nullable Channel live;
  private final Set<String> transactionsToVerify = new HashSet<>();
  private @Nullable WriteSession session;

  /** By the number of live columns that a row brings. */
  private final Map<Integer, TableLoader> loaders = new HashMap<>();

  private @Nullable TableLoader loader;
  private int liveColumns;
  private boolean commitsHeldRows;

  JdbcWriter(Dialect dialect, SinkTable table, boolean parallel, List<byte[]> states) {
    this.dialect = dialect;
    this.table = table;
    this.parallel = parallel;
    this.schema = new IncomingSchema(table);
    this.live = table.live() == null ? null : table.live().open();
    for (byte[] bytes : states) {
      JsonNode state = Checkpoints.read(bytes);
      schema.restore(state.path("rows"));
      if (state.has("transaction")) {
        transactionsToVerify.add(state.path("transaction").asText());
      }
    }
  }

  @Override
  public MultiTableResourceManager<Map<Integer, WriteSession>> initMultiTableResourceManager(
      int tables, int queues) {
    Map<Integer, WriteSession> sessions = new HashMap<>();
    return new MultiTableResourceManager<Map<Integer, WriteSession>>() {
      @Override
      public Optional<Map<Integer, WriteSession>> getSharedResource() {
        return Optional.of(sessions);
      }
    };
  }

  @Override
  public void setMultiTableResourceManager(
      MultiTableResourceManager<Map<Integer, WriteSession>> manager, int queue) {
    session = manager.getSharedResource().get().computeIfAbsent(queue, index -> newSession());
    try {
      transactionsToVerify.forEach(
          transaction -> session().verifyCommitted(table.id(), transaction));
      // A stream's first row may come when Gravitino is down; a batch task may never see this
      // table.
      if ((table.isStreaming() || !schema.lost().isEmpty()) && !schema.isUnsettled()) {
        session().guardedGet(this::tableLoader);
      }
    } catch (RuntimeException e) {
      // The engine closes no writer that failed to start.
      session.close();
      throw e;
    }
  }

  private WriteSession newSession() {
    WriteSession fresh = new WriteSession(dialect, table, parallel);
    if (!table.isStreaming()) {
      fresh.connectEarly();
    }
    return fresh;
  }

  private WriteSession session() {
    return requireNonNull(session);
  }

  /** With several queues, the changes to one row must all go through the same. */
  @Override
  public Optional<Integer> primaryKey() {
    TableDefinition rows = schema.current();
    List<String> key = table.policy().keyOf(rows, dialect.names());
    return key.stream().findFirst().map(rows.columnNames()::indexOf);
  }

  @Override
  public void write(SeaTunnelRow row) {
    session().guarded(() -> add(row));
  }

  @Override
  public boolean write(RowBlock block) {
    if (!(block instanceof SourceRows)) {
      return false;
    }
    session().guarded(() -> session().add(tableLoader(), (SourceRows) block));
    return true;
  }

  /** For the reader's thread: see {@link TableLoader#binaryTypes}. */
  Optional<List<String>> binaryTypes(RowDecoder source) {
    return session().guardedGet(() -> tableLoader().binaryTypes(source));
  }

  /** For rows that bring no live column. */
  private TableLoader tableLoader() {
    loader = loader != null ? loader : bind(0, ImmutableList.of());
    return loader;
  }

  private void add(SeaTunnelRow row) {
    if (schema.isUnsettled()) {
      schema.settle(keeper());
    }
    schema.check(row);
    @Nullable Object[] fields = row.getFields();
    int added = 0;
    if (live != null) {
      @Nullable Object[] values = live.valuesOf(row);
      added = values.length;
      fields = added == 0 ? fields : ObjectArrays.concat(fields, values, Object.class);
    }
    if (loader == null || added != liveColumns) {
      if (loader != null) {
        // Rows of two shapes wait in two batches, and must not overtake each other.
        session().release();
      }
      TableLoader known = loaders.get(added);
      loader = known != null ? known : bind(added, ImmutableList.of());
      liveColumns = added;
    }
    session().add(loader, row.getRowKind(), fields);
  }

  private MetadataApplier keeper() {
    return new MetadataApplier(session().backend(), table.id(), table.settings());
  }

  private TableLoader bind(int added, List<ColumnEvent> events) {
    List<ColumnDefinition> columns = new ArrayList<>(schema.current().columnList());
    if (live != null) {
      columns.addAll(live.added().subList(0, added));
    }
    MetadataApplier keeper = keeper();
    TableDefinition target = table.wasJustAdmitted() ? keeper.loadAgain() : keeper.load();
    TablePlan plan =
        keeper.sync(target, schema.current().withColumns(columns), events, schema.lost());
    if (table.isStreaming()) {
      // Months may pass until the next change, and the database would drop an idle connection.
      session().backend().close();
    }
    TableLoader bound = new TableLoader(dialect, plan, !table.isStreaming() && mayMergeRows(plan));
    loaders.put(added, bound);
    return bound;
  }

  /** Whether nothing vouches that the incoming rows differ in what the target takes for its key. */
  private boolean mayMergeRows(TablePlan plan) {
    if (table.settings().has(GravitinoOptions.PRIMARY_KEYS)) {
      return false;
    }
    boolean readByUs = table.incoming().getOptions().containsKey(Hints.READ_FROM);
    for (ColumnMapping mapping : plan.mappings()) {
      String comparison = mapping.target().typeDefinition();
      boolean comparesOtherwise =
          comparison != null && !comparison.equals(mapping.incoming().typeDefinition());
      // A transform keeps the key's name for whatever it computes, but not the column's origin.
      boolean computed = readByUs && mapping.incoming().dialect() == null;
      if (plan.key().contains(mapping.target().name()) && (comparesOtherwise || computed)) {
        return true;
      }
    }
    return plan.keyIsBorrowed() || table.sharesTarget();
  }

  @Override
  public void onSchemaChange(Object engineEvent) {
    session()
        .guarded(
            () -> {
              session().release();
              if (schema.isUnsettled()) {
                schema.settle(keeper());
              }
              List<ColumnEvent> events = schema.apply(engineEvent);
              loaders.clear();
              loader = bind(0, events);
            });
  }

  @Override
  public Optional<JdbcSink.HeldRows> prepareCommit() {
    session().guarded(() -> commitsHeldRows = session().checkpoint(true));
    return commitsHeldRows ? Optional.of(new JdbcSink.HeldRows(session())) : Optional.empty();
  }

  @Override
  public List<byte[]> snapshotState(long checkpoint) {
    // Again, for a row that the engine's queue was still handing over during prepareCommit.
    session().guarded(() -> session().checkpoint(false));
    if (live != null && !loaders.containsKey(live.added().size())) {
      // On a quiet topic no row brings the new column along.
      session().guarded(() -> bind(requireNonNull(live).added().size(), ImmutableList.of()));
    }
    ObjectNode state = Checkpoints.newState();
    state.set("rows", schema.state());
    if (commitsHeldRows) {
      state.put("transaction", session().awaitedTransaction());
    }
    return ImmutableList.of(Json.bytes(state));
  }

  /** What is not committed is rolled back when the failed task closes its session. */
  @Override
  public void abortPrepare() {}

  @Override
  public void close() {
    if (session != null) {
      session.close();
    }
  }
}
