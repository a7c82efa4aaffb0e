package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.RowProjection;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** Writes one table through its task's {@link WriteSession}. */
final class JdbcWriter implements TableWriter {

  private final JdbcProvider provider;
  private final WriteSession session;
  private final SinkTable table;
  private @Nullable TableEncoder encoder;

  JdbcWriter(JdbcProvider provider, WriteSession session, SinkTable table) {
    this.provider = provider;
    this.session = session;
    this.table = table;
  }

  @Override
  public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
    if (encoder != null || !events.isEmpty()) {
      session.beforeSchemaChange();
    }
    TablePlan plan = MetadataApplier.syncForWriter(provider, table, rows, events, lost);
    if (table.isStreaming()) {
      // Months may pass until the next change, and the database would drop an idle connection.
      provider.close();
    }
    return plan;
  }

  @Override
  public RowProjection bind(TablePlan plan) {
    if (encoder != null) {
      session.beforeSchemaChange();
    }
    encoder = new TableEncoder(provider.dialect, table, plan);
    return encoder.projection();
  }

  TablePlan plan() {
    return requireNonNull(encoder).plan();
  }

  @Override
  public Optional<Integer> keyField(TableDefinition rows) {
    return table.policy().keyOf(rows, provider.names()).stream()
        .findFirst()
        .map(rows.columnNames()::indexOf);
  }

  @Override
  public void write(RowKind kind, @Nullable Object[] values) {
    session.add(requireNonNull(encoder), kind, values);
  }

  @Override
  public void write(RowBlock block) {
    session.add(requireNonNull(encoder), (SourceRows) block);
  }

  /** For the reader at the other end of a direct link: see {@link TableEncoder#binaryTypes}. */
  Optional<List<String>> binaryTypes(RowDecoder source) {
    return requireNonNull(encoder).binaryTypes(source);
  }

  @Override
  public List<String> stage(Checkpoint checkpoint) {
    return session.stage(table, checkpoint);
  }

  /** The session, which the task closes next, rolls back what is not committed. */
  @Override
  public void close() {}
}
