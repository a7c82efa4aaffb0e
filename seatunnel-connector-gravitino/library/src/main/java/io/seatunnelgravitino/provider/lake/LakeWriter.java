package io.seatunnelgravitino.provider.lake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.Uninterruptibles;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes one table's rows into files, and keeps the table fit for them. */
final class LakeWriter
    implements SinkWriter<SeaTunnelRow, ArrayList<String>, byte[]>,
        SupportMultiTableSinkWriter<Map<Integer, FanoutWriter>> {
  private static final Logger LOG = LoggerFactory.getLogger(LakeWriter.class);

  private final LakeSink sink;
  private final SinkTable table;
  private final TableId id;
  private final TableDefinition submitted;
  private final LiveColumns.@Nullable Channel live;

  /** Columns that the rows had at the checkpoint that the job was restored from, and no longer. */
  private final List<String> lost = new ArrayList<>();

  private final Map<Object, FanoutWriter.Slot> slots = new HashMap<>();
  private final List<String> finished = new ArrayList<>();
  private ArrayList<String> offered = new ArrayList<>();
  private @Nullable FanoutWriter spool;
  private @Nullable RecordEncoder encoder;
  private int liveColumns;

  LakeWriter(LakeSink sink, List<byte[]> states) {
    this.sink = sink;
    table = sink.table;
    id = table.id();
    submitted = table.definition();
    live = table.live() == null ? null : table.live().open();
    for (byte[] state : states) {
      lost.addAll(Json.map(Checkpoints.read(state).path("columns"), JsonNode::asText));
    }
    lost.removeAll(submitted.columnNames());
  }

  @Override
  public MultiTableResourceManager<Map<Integer, FanoutWriter>> initMultiTableResourceManager(
      int tables, int queues) {
    Map<Integer, FanoutWriter> spools = new HashMap<>();
    return LakeSink.shared(
        spools, () -> spools.values().forEach(each -> each.backend.disconnect()));
  }

  @Override
  public void setMultiTableResourceManager(
      MultiTableResourceManager<Map<Integer, FanoutWriter>> manager, int queue) {
    spool =
        manager
            .getSharedResource()
            .get()
            .computeIfAbsent(queue, n -> new FanoutWriter(sink.connect()));
    try {
      // A stream's first row may come when Gravitino is down; a batch task may never see this
      // table.
      if (table.isStreaming() || !lost.isEmpty()) {
        bind(0);
      }
    } catch (RuntimeException e) {
      // The engine closes no writer that failed to start.
      manager.close();
      throw e;
    }
  }

  private FanoutWriter spool() {
    return requireNonNull(spool);
  }

  /** Makes the table take rows with so many added columns. Earlier rows keep their own files. */
  private RecordEncoder bind(int added) {
    finishFiles();
    List<ColumnDefinition> columns = new ArrayList<>(submitted.columnList());
    if (live != null) {
      columns.addAll(live.added().subList(0, added));
    }
    LakeProvider backend = spool().backend;
    MetadataApplier keeper = new MetadataApplier(backend, id, table.settings());
    TablePlan plan =
        keeper.sync(keeper.load(), submitted.withColumns(columns), ImmutableList.of(), lost);
    LakeRules rules = backend.rules(table.settings().choice(GravitinoOptions.TYPE_MAPPING));
    RecordEncoder bound =
        backend.call(
            id, () -> new RecordEncoder(rules, plan, backend.store().layout(id, plan.table())));
    encoder = bound;
    liveColumns = added;
    return bound;
  }

  @Override
  public void write(SeaTunnelRow row) {
    check(row);
    @Nullable Object[] added = live == null ? new Object[0] : live.valuesOf(row);
    @Nullable Object[] fields =
        added.length == 0
            ? row.getFields()
            : com.google.common.collect.ObjectArrays.concat(row.getFields(), added, Object.class);
    RecordEncoder bound =
        encoder == null || added.length > liveColumns ? bind(added.length) : encoder;
    spool()
        .backend
        .run(
            id,
            () -> {
              @Nullable Object[] record = bound.encode(fields);
              FanoutWriter.Slot slot =
                  slots.computeIfAbsent(
                      bound.layout.partitionOf(record),
                      partition -> new FanoutWriter.Slot(bound.layout, partition, finished::add));
              spool().add(slot, record, RecordEncoder.size(fields));
            });
  }

  private void check(SeaTunnelRow row) {
    if (row.getRowKind() != RowKind.INSERT) {
      throw new ConnectorException(
          ErrorCode.UNSUPPORTED,
          String.format(
              "%s: rows are only appended to this table, and the source sent an %s. Write changes"
                  + " to a database, or name a stock connector that applies them with connector.",
              id, row.getRowKind() == RowKind.DELETE ? "order to delete one" : "update"));
    }
    if (row.getArity() != submitted.columnList().size()) {
      throw new ConnectorException(
          ErrorCode.PLAN_REFUSED,
          id + ": a row has " + row.getArity() + " fields for " + submitted.columnNames() + ".");
    }
  }

  private void finishFiles() {
    for (FanoutWriter.Slot slot : slots.values()) {
      spool().backend.run(id, () -> spool().finish(slot));
    }
    slots.clear();
  }

  private void offerFiles() {
    finishFiles();
    offered.addAll(finished);
    finished.clear();
  }

  @Override
  public Optional<ArrayList<String>> prepareCommit() {
    offered = new ArrayList<>();
    offerFiles();
    return Optional.of(offered);
  }

  @Override
  public List<byte[]> snapshotState(long checkpoint) {
    // Again, for a row that the engine's queue was still handing over during prepareCommit. The
    // engine sends the list on only after this call.
    offerFiles();
    if (live != null && live.added().size() > liveColumns) {
      // On a quiet topic no row brings the new column along.
      bind(live.added().size());
    }
    ObjectNode state = Checkpoints.newState();
    submitted.columnNames().forEach(state.putArray("columns")::add);
    return ImmutableList.of(Json.bytes(state));
  }

  /** The task fails next, and {@link #close} removes its files. */
  @Override
  public void abortPrepare() {}

  @Override
  public void close() {
    if (slots.isEmpty() && finished.isEmpty()) {
      return;
    }
    // The engine interrupts a task that fails, which would break off any work with files.
    Thread cleaner = new Thread(this::discardFiles, "gravitino-discard");
    cleaner.start();
    Uninterruptibles.joinUninterruptibly(cleaner, 1, TimeUnit.MINUTES);
  }

  private void discardFiles() {
    LakeProvider backend = spool().backend;
    try {
      for (FanoutWriter.Slot slot : slots.values()) {
        backend.run(id, () -> spool().abandon(slot));
      }
      backend.run(id, () -> backend.store().discard(id, finished));
    } catch (ConnectorException e) {
      LOG.warn("Files that are no part of the table stay behind. {}", e.detail());
    }
  }
}
