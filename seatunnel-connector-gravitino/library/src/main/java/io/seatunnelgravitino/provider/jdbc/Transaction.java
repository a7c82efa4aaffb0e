package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The one transaction that checks and publishes all tables of a sink block. */
final class Transaction {
  /** In the journal: the transaction whose commit was asked for. */
  private static final String COMMITTING = "committing";

  /** Stands for a transaction whose fate the database cannot be asked about. */
  static final String UNNAMED = "unnamed";

  private final BatchSession session;
  private final Dialect dialect;
  private final Publishing database;
  private final Journal journal;
  private final List<StagedTable> tables;
  private final Map<TableId, RowCounts> counts = new HashMap<>();

  Transaction(BatchSession session, List<StagedTable> all, Journal journal) {
    this.session = session;
    this.dialect = session.provider.dialect;
    this.database = session.database;
    this.journal = journal;
    this.tables = new ArrayList<>(all);
    tables.removeIf(table -> table.rows() == 0 && !table.table().publication().removesRows());
  }

  /** Whether publishing the same rows again would leave the same table. */
  static boolean isRepeatable(SinkTable table, TablePlan plan) {
    return table.publication().removesRows() || !plan.key().isEmpty();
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

  private static TablePlan planOf(StagedTable table) {
    return ((JdbcWriter) table.writer()).plan();
  }

  Map<TableId, RowCounts> publish() throws SQLException {
    if (tables.isEmpty() || wasCommittedBefore()) {
      return counts;
    }
    session.publishing.runAndStay(this::apply);
    session.publishing.commit();
    Map<TableId, RowCounts> byTarget = new HashMap<>();
    for (StagedTable staged : tables) {
      SinkTable table = staged.table();
      RowCounts done = counts.getOrDefault(table.written(), RowCounts.NONE);
      byTarget.put(
          table.id(), table.publication() == Publication.RECREATE ? done.withAllDeleted() : done);
    }
    return byTarget;
  }

  /** For an attempt that lost its connection as it committed. */
  private boolean wasCommittedBefore() {
    Optional<String> earlier = journal.get(COMMITTING);
    if (!earlier.isPresent()) {
      return false;
    }
    if (!earlier.get().equals(UNNAMED)) {
      return session.provider.run(
          session.provider.catalog().name(),
          connection -> database.wasCommitted(connection, earlier.get()));
    }
    for (StagedTable table : tables) {
      if (!isRepeatable(table.table(), planOf(table))) {
        throw ConnectorException.about(
            table.table().id(),
            ErrorCode.CANNOT_RESTORE,
            "the connection was lost during the commit, and the database cannot tell how that ended. The table has all the job's rows or none. If none, run the job afresh.");
      }
    }
    return false;
  }

  private boolean apply(Connection connection) throws SQLException {
    // In one order, so that two jobs do not wait for each other.
    for (String lock :
        ImmutableSortedSet.copyOf(
            Lists.transform(tables, table -> BatchSession.lockOfTarget(table.table().id())))) {
      database.lock(connection, lock, true);
    }
    database.tune(connection);
    List<Merge> merges = new ArrayList<>();
    Map<TableId, Replacement> replacements = new LinkedHashMap<>();
    for (StagedTable staged : tables) {
      SinkTable table = staged.table();
      try {
        check(connection, staged).ifPresent(merges::add);
      } catch (SQLException e) {
        throw Sql.failure(table.id(), e);
      }
      if (table.publication() == Publication.RECREATE) {
        TableId aside = OwnTables.OLD.of(table);
        replacements.put(
            table.id(),
            new Replacement(
                table.written(), aside, commentOf(table.written()), commentOf(table.id())));
      }
    }
    MergePasses.apply(connection, database, merges)
        .forEach((id, merged) -> counts.merge(id, merged, RowCounts::plus));
    for (StagedTable table : tables) {
      continueAutoIncrement(connection, planOf(table));
    }
    Optional<String> name = database.prepareCommit(connection);

    if (!replacements.isEmpty()) {
      database.swap(connection, replacements);
    }
    session.pointOfNoReturn();
    journal.put(COMMITTING, name.orElse(UNNAMED));
    return true;
  }

  private String commentOf(TableId id) {
    return session
        .provider
        .run(id, connection -> dialect.metadata().describe(connection, id))
        .map(TableDefinition::comment)
        .orElse("");
  }

  /** Empty if the rows are in the target already. */
  private Optional<Merge> check(Connection connection, StagedTable staged) throws SQLException {
    SinkTable table = staged.table();
    TablePlan plan = planOf(staged);
    Segments segments = new Segments(staged.staged());
    if (segments.needsOtherTransactionThan(session.transaction())) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.CANNOT_RESTORE,
          "the rows up to the checkpoint were in a transaction that has ended, and none was published. Run the job afresh.");
    }
    long direct = session.target(table.id()).map(target -> target.directRows).orElse(0L);
    boolean replaces = table.publication().removesRows();
    if (direct > 0) {
      if (table.publication() == Publication.FILL
          && Sql.finds(
              connection,
              "(SELECT count(*) n FROM "
                  + dialect.quote(plan.id())
                  + ") all_rows WHERE n > "
                  + direct)) {
        throw table.hasRowsError();
      }
      counts.put(plan.id(), new RowCounts(direct, 0, 0));
      return Optional.empty();
    }

    Constraints constraints = database.constraints(connection, plan.id());
    boolean empty = !Sql.finds(connection, constraints.ownRows);
    if (!empty && table.publication() == Publication.FILL) {
      throw table.hasRowsError();
    }
    if (segments.rows() == 0) {
      String none = Stage.withoutRows(constraints.ownRows);
      return Optional.of(new Merge(plan, constraints, none, none, segments, replaces, empty));
    }
    Stage stage = checkedStage(connection, table, plan, segments);
    String rows = dialect.quote(stage.id);
    Optional<List<String>> repeated =
        plan.key().isEmpty() ? Optional.empty() : stage.repeatedKey(connection);
    if (repeated.isPresent() && !table.policy().namesKey() && !segments.hasChanges()) {
      throw repeatedKey(table, plan, "The value is " + repeated.get() + ".");
    }
    if (segments.hasChanges() && !empty) {
      KeyChanges changes = stage.keyChanges(connection);
      changes.refuseIfSplit(constraints);
      changes.apply(connection);
    }
    return Optional.of(
        new Merge(
            plan,
            constraints,
            rows,
            repeated.isPresent() ? stage.lastOfEachKey() : rows,
            segments,
            replaces,
            empty));
  }

  private Stage checkedStage(
      Connection connection, SinkTable table, TablePlan plan, Segments segments)
      throws SQLException {
    Stage own = session.target(table.id()).map(target -> target.stage).orElse(null);
    if (own != null && own.temporary) {
      return own;
    }
    TableId name = OwnTables.STAGE.of(table);

    Stage stage = new Stage(dialect, plan, name, false);
    session.provider.run(table.id(), stage::checkColumns);
    stage.keepOnly(connection, segments);
    return stage;
  }

  private void continueAutoIncrement(Connection connection, TablePlan plan) throws SQLException {
    for (ColumnMapping mapping : plan.mappings()) {
      ColumnDefinition column = mapping.target();
      if (column.autoIncrement() && TypeKinds.isInteger(column.dataType())) {
        String highest =
            Sql.strings(
                    connection,
                    "SELECT coalesce(max("
                        + dialect.quote(column.name())
                        + "), 0) FROM "
                        + dialect.quote(plan.id()))
                .get(0);
        Long value = Longs.tryParse(highest);
        if (value != null && value > 0) {
          dialect.writing().continueAfter(connection, plan.id(), column.name(), value);
        }
      }
    }
  }
}
