package io.seatunnelgravitino.provider.lake;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.Cleanup;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Writes one table's rows into files, which no reader sees until they are published. */
final class LakeWriter implements TableWriter {

  private final LakeProvider provider;
  private final FanoutWriter files;
  private final SinkTable table;
  private final TableId id;
  private final Map<Object, FanoutWriter.Slot> slots = new HashMap<>();
  private final List<String> finished = new ArrayList<>();
  private Store.@Nullable Layout layout;

  /** For each projected value, its place among all the table's columns. */
  private int[] positions = {};

  private int width;

  /**
   * Of the row that is being projected. Its values are measured before the library's classes hide
   * them.
   */
  private long rowBytes;

  LakeWriter(LakeProvider provider, FanoutWriter files, SinkTable table) {
    this.provider = provider;
    this.files = files;
    this.table = table;
    this.id = table.written();
  }

  @Override
  public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
    return MetadataApplier.syncForWriter(provider, table, rows, events, lost);
  }

  /** Earlier rows keep their own files. */
  @Override
  public RowProjection bind(TablePlan plan) {
    finishFiles();
    Store.Layout next = provider.call(id, () -> provider.store().layout(id, plan.table()));
    List<String> names = plan.table().columnNames();
    layout = next;
    width = names.size();
    positions =
        plan.mappings().stream()
            .mapToInt(mapping -> names.indexOf(mapping.target().name()))
            .toArray();
    LakeRules rules = provider.rules(table.policy().typeMapping());
    return new RowProjection(
        plan,
        mapping -> {
          UnaryOperator<Object> conversion =
              rules.conversion(mapping.incoming(), mapping.target().dataType());
          UnaryOperator<Object> encoder =
              provider.call(id, () -> next.encoder(names.indexOf(mapping.target().name())));
          return value -> {
            rowBytes += size(value);
            return encoder.apply(conversion.apply(value));
          };
        },
        false);
  }

  @Override
  public void write(RowKind kind, @Nullable Object[] values) {
    if (kind != RowKind.INSERT) {
      throw ConnectorException.about(
          id,
          ErrorCode.UNSUPPORTED,
          "rows are only appended to this table, and the source sent an "
              + (kind == RowKind.DELETE ? "order to delete one" : "update")
              + ". Write changes to a database, or name a stock connector that applies them with connector.");
    }
    Store.Layout current = requireNonNull(layout);
    @Nullable Object[] record = new Object[width];
    for (int i = 0; i < positions.length; i++) {
      record[positions[i]] = values[i];
    }
    provider.run(
        id,
        () ->
            files.add(
                slots.computeIfAbsent(
                    current.partitionOf(record),
                    partition -> new FanoutWriter.Slot(current, partition, finished::add)),
                record,
                rowBytes + size(null) + (long) Long.BYTES * width));
    rowBytes = 0;
  }

  /** Roughly what a row value takes in memory. */
  private static long size(@Nullable Object value) {
    long size = 32;
    if (value instanceof String) {
      size += 2L * ((String) value).length();
    } else if (value instanceof byte[]) {
      size += ((byte[]) value).length;
    } else if (value instanceof SeaTunnelRow) {
      size += size(((SeaTunnelRow) value).getFields());
    } else if (value instanceof Map) {
      size +=
          size(((Map<?, ?>) value).keySet().toArray())
              + size(((Map<?, ?>) value).values().toArray());
    } else if (value instanceof Object[]) {
      for (Object element : (Object[]) value) {
        size += size(element);
      }
    }
    return size;
  }

  private void finishFiles() {
    for (FanoutWriter.Slot slot : slots.values()) {
      provider.run(id, () -> files.finish(slot));
    }
    slots.clear();
  }

  @Override
  public List<String> stage(Checkpoint checkpoint) {
    finishFiles();
    List<String> staged = new ArrayList<>(finished);
    finished.clear();
    return staged;
  }

  @Override
  public void close() {
    if (slots.isEmpty() && finished.isEmpty()) {
      return;
    }
    Cleanup.run(this::discardFiles);
  }

  private void discardFiles() {
    for (FanoutWriter.Slot slot : slots.values()) {
      provider.run(id, () -> files.abandon(slot));
    }
    provider.run(id, () -> provider.store().discard(id, finished));
  }
}
