package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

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
  private final Map<StagedTable, CheckedRows> checked = new HashMap<>();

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

  private static TablePlan planOf(StagedTable table) {
    return ((JdbcWriter) table.writer()).plan();
  }

  /** Looks at the staged rows alone, and so waits for nobody. */
  void check() {
    if (wasCommittedBefore()) {
      tables.clear();
    }
    for (StagedTable table : tables) {
      try {
        session.publishing.runAndStay(
            connection -> {
              if (checked.isEmpty()) {
                database.tune(connection);
              }
              checked.put(table, new CheckedRows(session, connection, table, planOf(table)));
              return true;
            });
      } catch (SQLException e) {
        throw Sql.failure(table.table().id(), e);
      }
    }
  }

  Map<TableId, RowCounts> publish() throws SQLException {
    if (tables.isEmpty()) {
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
    List<Merge> merges = new ArrayList<>();
    Map<TableId, Replacement> replacements = new LinkedHashMap<>();
    for (StagedTable staged : tables) {
      SinkTable table = staged.table();
      try {
        CheckedRows rows = requireNonNull(checked.get(staged));
        rows.toMerge(connection).ifPresent(merges::add);
        counts.put(table.written(), new RowCounts(rows.direct, 0, 0));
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
