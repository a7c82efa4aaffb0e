package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.MetadataApplier;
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
  /** In a writer's state: the transaction that was due to be committed after the checkpoint. */
  static final String TRANSACTION = "transaction";

  private final JdbcProvider provider;
  private final WriteSession session;
  private final SinkTable table;
  private @Nullable TableLoader loader;
  private volatile Optional<String> awaitedTransaction = Optional.empty();

  JdbcWriter(JdbcProvider provider, WriteSession session, SinkTable table) {
    this.provider = provider;
    this.session = session;
    this.table = table;
  }

  @Override
  public TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost) {
    if (loader != null || !events.isEmpty()) {
      // Our own locks on the table would hold up its change.
      session.commitNow();
    }
    MetadataApplier applier = new MetadataApplier(provider, table.id(), table.policy());
    TablePlan plan =
        applier.sync(
            table.wasJustAdmitted() ? applier.loadAgain() : applier.load(), rows, events, lost);
    if (table.isStreaming()) {
      // Months may pass until the next change, and the database would drop an idle connection.
      provider.close();
    }
    return plan;
  }

  @Override
  public RowProjection bind(TablePlan plan) {
    if (loader != null) {
      // Rows of two shapes wait in two batches, and must not overtake each other.
      session.commitNow();
    }
    loader = new TableLoader(provider.dialect, plan, !table.isStreaming() && mayMergeRows(plan));
    return loader.projection();
  }

  /** Whether nothing vouches that the incoming rows differ in what the target takes for its key. */
  private boolean mayMergeRows(TablePlan plan) {
    if (table.policy().namesKey()) {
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
  public Optional<Integer> keyField(TableDefinition rows) {
    return table.policy().keyOf(rows, provider.names()).stream()
        .findFirst()
        .map(rows.columnNames()::indexOf);
  }

  @Override
  public void write(RowKind kind, @Nullable Object[] values) {
    session.add(requireNonNull(loader), kind, values);
  }

  @Override
  public void write(RowBlock block) {
    session.add(requireNonNull(loader), (SourceRows) block);
  }

  /** For the reader at the other end of a direct link: see {@link TableLoader#binaryTypes}. */
  Optional<List<String>> binaryTypes(RowDecoder source) {
    return requireNonNull(loader).binaryTypes(source);
  }

  @Override
  public List<String> stage(long checkpointId) {
    awaitedTransaction = session.checkpoint();
    return ImmutableList.of();
  }

  @Override
  public ObjectNode state() {
    ObjectNode state = Json.object();
    awaitedTransaction.ifPresent(name -> state.put(TRANSACTION, name));
    return state;
  }

  @Override
  public void checkpointComplete() {
    // Once only: told again, it would commit rows that came after the checkpoint.
    awaitedTransaction.ifPresent(name -> session.commitHeld());
    awaitedTransaction = Optional.empty();
  }

  @Override
  public void checkpointAborted() {
    awaitedTransaction.ifPresent(name -> session.close());
  }

  /** The session, which the task closes next, rolls back what is not committed. */
  @Override
  public void close() {}
}
