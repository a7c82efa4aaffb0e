package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** A stock sink's writer, and the committer that runs beside it if the sink has one. */
final class StockWriter implements TableWriter {
  final StockSink sink;
  private final SinkWriter.Context context;
  private final List<String> restored = new ArrayList<>();
  private @Nullable Running running;
  private volatile List<Object> uncommitted = ImmutableList.of();
  private List<String> states = ImmutableList.of();

  private final class Running {
    final TableId id;
    final String engineId;
    final StockSink.Instance stock;
    final SinkWriter<SeaTunnelRow, Object, Object> writer;
    final Optional<SinkCommitter<Object>> committer;
    final MultiTableResourceManager<Object> resources;

    Running(TablePlan plan) {
      id = plan.id();
      engineId = TablePath.of(id.schema(), id.name()).toString();
      stock = sink.build(plan);
      committer = stock.connector.call(stock.sink::createCommitter);
      List<Object> own = new ArrayList<>();
      restored.forEach(
          text ->
              own.add(
                  stock.connector.fromText(
                      text, () -> stock.sink.getWriterStateSerializer().get())));
      writer =
          stock.connector.call(
              () ->
                  own.isEmpty()
                      ? stock.sink.createWriter(context)
                      : stock.sink.restoreWriter(context, own));
      resources = stock.share(writer, () -> {});
    }
  }

  StockWriter(StockSink sink, SinkWriter.Context context, List<JsonNode> states) {
    this.sink = sink;
    this.context = context;
    states.forEach(state -> restored.addAll(Json.map(state.path("stock"), JsonNode::asText)));
  }

  private Running running() {
    return requireNonNull(running);
  }

  @Override
  public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
    return sink.schema.evolve(rows, events, lost);
  }

  @Override
  public RowProjection bind(TablePlan plan) {
    running = new Running(plan);
    return sink.shape.projection(plan);
  }

  @Override
  public void write(RowKind kind, @Nullable Object[] values) {
    Running now = running();
    sink.shape.checkKind(now.id, kind);
    SeaTunnelRow row = new SeaTunnelRow(values);
    row.setRowKind(kind);
    row.setTableId(now.engineId);
    now.stock.connector.run(() -> now.writer.write(row));
  }

  /** The stock writer's, so it holds only where the target has every incoming column. */
  @Override
  public Optional<Integer> keyField(TableDefinition rows) {
    Running now = running();
    return now.writer instanceof SupportMultiTableSinkWriter
        ? now.stock.connector.call(((SupportMultiTableSinkWriter<?>) now.writer)::primaryKey)
        : Optional.empty();
  }

  @Override
  public List<String> stage(Checkpoint checkpoint) {
    long checkpointId = checkpoint.id();
    Running now = running();
    StockConnector connector = now.stock.connector;
    List<Object> infos = connector.call(() -> prepareCommit(now.writer, checkpointId));
    uncommitted = infos;
    List<Object> own = connector.call(() -> orEmpty(now.writer.snapshotState(checkpointId)));
    Optional<Serializer<Object>> serializer =
        connector.call(now.stock.sink::getWriterStateSerializer);
    states = serializer.isPresent() ? toTexts(own, serializer::get) : ImmutableList.of();
    return toTexts(infos, now.stock::commitInfos);
  }

  private static List<Object> orEmpty(@Nullable List<Object> items) {
    return items == null ? ImmutableList.of() : items;
  }

  private List<String> toTexts(
      List<Object> items, StockConnector.Call<Serializer<Object>> serializer) {
    return items.stream()
        .filter(Objects::nonNull)
        .map(item -> running().stock.connector.toText(item, serializer))
        .collect(Collectors.toList());
  }

  private static List<Object> prepareCommit(
      SinkWriter<SeaTunnelRow, Object, Object> writer, long checkpointId) throws Exception {
    // Engines after 2.3.8 call this form, which the API that we compile against lacks.
    Method newer = MethodUtils.getAccessibleMethod(SinkWriter.class, "prepareCommit", long.class);
    try {
      Optional<?> info =
          newer == null ? writer.prepareCommit() : (Optional<?>) newer.invoke(writer, checkpointId);
      return info != null && info.isPresent() ? ImmutableList.of(info.get()) : ImmutableList.of();
    } catch (Exception e) {
      writer.abortPrepare();
      throw e;
    }
  }

  @Override
  public ObjectNode state() {
    ObjectNode state = Json.object();
    // Restored, a stock file writer would commit its last files and delete the earlier ones.
    if (!sink.publishesAtEnd()) {
      states.forEach(state.putArray("stock")::add);
    }
    return state;
  }

  @Override
  public void checkpointComplete() {
    Running now = running();
    if (now.committer.isPresent() && !uncommitted.isEmpty()) {
      now.stock.connector.run(() -> now.committer.get().commit(uncommitted));
    }
  }

  @Override
  public void checkpointAborted() {
    Running now = running();
    if (now.committer.isPresent() && !uncommitted.isEmpty()) {
      now.stock.connector.run(() -> now.committer.get().abort(uncommitted));
    }
  }

  @Override
  public void close() {
    if (running != null) {
      running.stock.close(running.writer::close, running.resources);
    }
  }
}
