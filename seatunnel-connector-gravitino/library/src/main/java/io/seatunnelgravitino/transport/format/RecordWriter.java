package io.seatunnelgravitino.transport.format;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import io.seatunnelgravitino.runtime.sink.TargetSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * What the writers of topics and of files share: each row becomes one record of a {@link Codec}.
 */
public abstract class RecordWriter implements TableWriter {
  private final TargetSchema schema;
  private final Codec codec;
  private Codec.@Nullable Encoder encoder;
  private Optional<Integer> keyField = Optional.empty();

  protected RecordWriter(TargetSchema schema, Codec codec) {
    this.schema = schema;
    this.codec = codec;
  }

  /** Writes a row that has the columns of the table that was bound. */
  protected abstract void write(SeaTunnelRow row, Codec.Encoder encoder) throws IOException;

  @Override
  public final TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
    return schema.evolve(rows, events, lost);
  }

  @Override
  public RowProjection bind(TablePlan plan) {
    TableDefinition table = RowProjection.projectedTable(plan);
    encoder = codec.encoder(plan.id(), table);
    keyField =
        table.primaryKey().stream()
            .findFirst()
            .map(name -> plan.mappings().get(table.columnNames().indexOf(name)).field());
    return RowProjection.toTargetTypes(plan);
  }

  @Override
  public final Optional<Integer> keyField(TableDefinition rows) {
    return keyField;
  }

  @Override
  public final void write(RowKind kind, @Nullable Object[] values) throws IOException {
    SeaTunnelRow row = new SeaTunnelRow(values);
    row.setRowKind(kind);
    write(row, requireNonNull(encoder));
  }
}
