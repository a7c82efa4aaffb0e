package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a batch job has for one target, found to be all there and to differ in their keys.
 */
final class CheckedRows {
  /** How many are in the target already, in which case that is all of them. */
  final long direct;

  private final BatchSession session;
  private final SinkTable table;
  private final TablePlan plan;
  private final Segments segments;
  private final @Nullable Stage stage;
  private final boolean repeatsKeys;

  CheckedRows(BatchSession session, Connection connection, StagedTable staged, TablePlan plan)
      throws SQLException {
    this.session = session;
    this.table = staged.table();
    this.plan = plan;
    this.segments = new Segments(staged.staged());
    if (segments.needsOtherTransactionThan(session.transaction())) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.CANNOT_RESTORE,
          "the rows up to the checkpoint were in a transaction that has ended, and none was published. Run the job afresh.");
    }
    Optional<BatchSession.Target> own = session.target(table.id());
    direct = own.map(target -> target.directRows).orElse(0L);
    Stage found = own.map(target -> target.stage).filter(each -> each.temporary).orElse(null);
    if (found == null && segments.rows() > 0) {
      found = new Stage(session.provider.dialect, plan, OwnTables.STAGE.of(table), false);
      session.provider.run(table.id(), found::checkColumns);
      found.keepOnly(connection, segments);
    }
    stage = found;
    Optional<List<String>> repeated =
        found == null || plan.key().isEmpty() ? Optional.empty() : found.repeatedKey(connection);
    repeatsKeys = repeated.isPresent();
    if (repeatsKeys && !table.policy().namesKey() && !segments.hasChanges()) {
      throw repeatedKey(table, plan, "The value is " + repeated.get() + ".");
    }
  }

  static ConnectorException repeatedKey(SinkTable table, TablePlan plan, String which) {
    return ConnectorException.about(
        table.id(),
        ErrorCode.BAD_VALUE,
        "two incoming rows have the same value for the key "
            + plan.key()
            + ", and one would replace the other. If that is meant, set primary_keys = "
            + plan.key()
            + " on the sink. "
            + which);
  }

  /** For when no other job can change the target. Empty if the rows are in it already. */
  Optional<Merge> toMerge(Connection connection) throws SQLException {
    Dialect dialect = session.provider.dialect;
    boolean fills = table.publication() == Publication.FILL;
    if (fills
        && Sql.finds(
            connection,
            "(SELECT 1 FROM "
                + dialect.quote(plan.id())
                + " LIMIT 1 OFFSET "
                + direct
                + ") others")) {
      throw table.hasRowsError();
    }
    if (direct > 0) {
      return Optional.empty();
    }
    Constraints constraints = session.database.constraints(connection, plan.id());
    boolean empty = !Sql.finds(connection, constraints.ownRows);
    if (stage != null && segments.hasChanges() && !empty) {
      KeyChanges changes = stage.keyChanges(connection);
      changes.refuseIfSplit(constraints);
      changes.apply(connection);
    }
    String all = stage == null ? Stage.withoutRows(constraints.ownRows) : dialect.quote(stage.id);
    String last = stage != null && repeatsKeys ? stage.lastOfEachKey() : all;
    return Optional.of(
        new Merge(
            plan, constraints, all, last, segments, table.publication().removesRows(), empty));
  }
}
