package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.BatchCommit;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Holds a batch job's rows where no other client sees them. A block's only writer keeps them in the
 * very transaction that will publish them, if it can: in the target itself where that is empty, and
 * else in a temporary table. Rows that other writers have, or that a restore will count on, are
 * committed to a {@link Stage} beside the target.
 */
final class BatchSession extends WriteSession {
  /**
   * A temporary table holds several locks until the commit, and a server has room for only so many.
   */
  private static final int MAX_TEMPORARY_TABLES = 1_000;

  final JdbcProvider provider;

  /** In one transaction from the first row to the publication. */
  final Session publishing;

  final Publishing database;
  private final Session staging;
  private final BatchCommit commit;
  private final long jobId;
  private final boolean restoredFromNothing;
  private final Map<TableId, Target> targets = new HashMap<>();
  private final Map<SinkTable, Segment> segments = new HashMap<>();
  private final Set<Target> filledDirectly = new LinkedHashSet<>();
  private final String transaction = UUID.randomUUID().toString();
  private boolean hasTemporaryStage;
  private boolean claimed;
  private boolean committing;
  private boolean aborted;

  /**
   * Where this attempt's numbers start. No writer has a million rows in a millisecond, so they are
   * above those of every earlier attempt.
   */
  private final long firstPosition = System.currentTimeMillis() << 20;

  /** Where one target's rows are. */
  static final class Target {
    final TablePlan plan;
    final SinkTable table;

    /** Null while the rows go straight into the target. */
    @Nullable Stage stage;

    long directRows;

    /** Segments that no checkpoint has had yet, beside those of the writers. */
    final List<String> unreported = new ArrayList<>();

    Target(TableEncoder first) {
      this.plan = first.plan();
      this.table = first.table;
    }
  }

  /** The rows that one incoming table has staged since the last checkpoint. */
  private final class Segment {
    long from = firstPosition;
    long to = firstPosition;
    boolean hasChanges;
  }

  BatchSession(JdbcProvider provider, BatchCommit commit, SinkTable first, boolean hasState) {
    this.provider = provider;
    this.database = provider.dialect.publishing();
    this.commit = commit;
    this.jobId = first.block().jobId();
    this.restoredFromNothing = !hasState && !commit.journal().isComplete();
    this.publishing = provider.newSession(Dialect.Purpose.WRITE);
    this.staging = provider.newSession(Dialect.Purpose.WRITE);
    provider.describing.connectEarly();
    if (commit.isFirstWriter()) {
      publishing.connectEarly();
    }
  }

  /**
   * The lock that a job holds while it has tables of its own, which keeps other jobs from removing
   * them.
   */
  static String lockOfJob(long jobId) {
    return "job " + jobId;
  }

  /** The lock that a job holds while it changes a target, which keeps two jobs' rows apart. */
  static String lockOfTarget(TableId id) {
    return "table " + id.schema() + "." + id.name();
  }

  @Override
  Runnable writeOf(TableEncoder table, RowBatch batch) {
    return () -> {
      try {
        write(table, batch);
      } catch (SQLException e) {
        throw Sql.failure(table.table.id(), e);
      }
    };
  }

  private void write(TableEncoder table, RowBatch batch) throws SQLException {
    Target target = targets.get(table.table.id());
    if (target == null) {
      target = place(table, batch);
      targets.put(table.table.id(), target);
    } else if (target.stage == null && !batch.hasOnlyInserts()) {
      moveToStage(target);
    }
    Stage stage = target.stage;
    if (stage == null) {
      writeDirectly(table, batch);
      target.directRows += batch.rows().count();
      return;
    }
    Segment segment = segments.computeIfAbsent(table.table, key -> new Segment());
    Session.Work<?> append =
        connection -> {
          stage.append(connection, batch, commit.rank(table.table), segment.to);
          table.checkTypes(connection, stage.id, batch);
          return true;
        };
    if (stage.temporary) {
      publishing.runAndStay(append);
    } else {
      staging.run(append);
    }
    segment.to += batch.rows().count();
    segment.hasChanges |= !batch.hasOnlyInserts();
  }

  private void writeDirectly(TableEncoder table, RowBatch batch) throws SQLException {
    TablePlan plan = table.plan();
    try {
      publishing.runAndStay(
          connection -> {
            provider
                .dialect
                .writing()
                .append(connection, provider.dialect.quote(plan.id()), batch.encoded());
            table.checkTypes(connection, plan.id(), batch);
            return true;
          });
    } catch (SQLException e) {
      if (provider.dialect.writing().isDuplicateKey(e)
          && !plan.key().isEmpty()
          && plan.table().indexList().size() == 1) {
        throw CheckedRows.repeatedKey(table.table, plan, String.valueOf(e.getMessage()));
      }
      throw e;
    }
  }

  private Target place(TableEncoder table, RowBatch first) throws SQLException {
    Target target = new Target(table);
    if (restoredFromNothing
        && !Transaction.isRepeatable(table.table, target.plan)
        && provider.hasRows(target.plan.id())) {
      throw ConnectorException.about(
          table.table.id(),
          ErrorCode.CANNOT_RESTORE,
          "the job has no checkpoint, and may have appended its rows already. If the table lacks them, run the job afresh.");
    }
    if (table.table.publication() == Publication.RECREATE) {
      claim();
    }
    if (first.hasOnlyInserts()
        && commit.isOnlyWriter()
        && !commit.isResumed()
        && takesRowsDirectly(target)) {
      filledDirectly.add(target);
    } else {
      target.stage = createStage(target);
    }
    return target;
  }

  /** The table's own key then finds two rows with one key. */
  private boolean takesRowsDirectly(Target target) throws SQLException {
    TableId id = target.plan.id();
    // Rows that are appended need no comparing, but could not be told from the others at a
    // checkpoint.
    boolean mayHaveRows =
        target.plan.key().isEmpty()
            && target.table.publication() == Publication.ADD
            && commit.sourceStartsOver();
    if ((target.table.policy().namesKey() && !target.plan.key().isEmpty())
        || (!target.table.isNew()
            && !provider.write(id, connection -> isPlain(connection, id, mayHaveRows)))) {
      return false;
    }
    return mayHaveRows
        || publishing.runAndStay(
            connection ->
                database.lock(connection, lockOfTarget(id), false)
                    && !Sql.finds(connection, provider.dialect.quote(id)));
  }

  /** Whether rows can go in now, in any order, and out again if a checkpoint needs that. */
  private boolean isPlain(Connection connection, TableId id, boolean mayHaveRows)
      throws SQLException {
    if (!mayHaveRows && Sql.finds(connection, provider.dialect.quote(id))) {
      return false;
    }
    Constraints constraints = database.constraints(connection, id);
    return constraints.triggers.isEmpty()
        && constraints.foreignKeys.stream().noneMatch(key -> key.child.equals(id) || key.cascades)
        && (commit.sourceStartsOver()
            || database.rights(connection, id).contains(Publishing.Right.DELETE));
  }

  private Stage createStage(Target target) throws SQLException {
    TablePlan plan = target.plan;
    Set<Publishing.Right> rights =
        provider.write(plan.id(), connection -> database.rights(connection, plan.id()));
    boolean mayCommit = rights.contains(Publishing.Right.CREATE);
    boolean temporary =
        commit.isOnlyWriter()
            && !commit.isResumed()
            && rights.contains(Publishing.Right.TEMPORARY)
            && (!mayCommit
                || (commit.sourceStartsOver()
                    && target.table.block().tables() <= MAX_TEMPORARY_TABLES));
    if (!temporary && !mayCommit) {
      throw ConnectorException.about(
          target.table.id(),
          ErrorCode.ACCESS_DENIED,
          "the catalog's user may not create tables in the schema, where the rows wait until the job has succeeded."
              + " Grant that right, or the right to create temporary tables to a job with one source and parallelism = 1.");
    }
    TableId name = OwnTables.STAGE.of(target.table);
    Session.Work<TableId> create =
        connection -> database.createStage(connection, plan, name, temporary);
    hasTemporaryStage |= temporary;
    claim();
    return new Stage(
        provider.dialect,
        plan,
        temporary ? publishing.runAndStay(create) : staging.run(create),
        temporary);
  }

  /** All writers of a pipeline end together, so the first speaks for them. */
  private void claim() throws SQLException {
    if (!claimed && commit.isFirstWriter()) {
      publishing.runAndStay(connection -> database.lock(connection, lockOfJob(jobId), false));
      claimed = true;
    }
  }

  private void moveToStage(Target target) throws SQLException {
    Stage stage = createStage(target);
    String table = provider.dialect.quote(target.plan.id());
    long moved =
        publishing.runAndStay(
            connection -> stage.takeRowsOfTarget(connection, table, firstPosition));
    if (moved != target.directRows) {
      throw ConnectorException.about(
          target.table.id(),
          ErrorCode.DATABASE_ERROR,
          "another client wrote to the table while the job filled it. Run the job again.");
    }
    target.unreported.add(Segments.item(0, firstPosition, firstPosition + moved, false));
    target.stage = stage;
    target.directRows = 0;
  }

  @Override
  List<String> stage(SinkTable table, Checkpoint checkpoint) {
    writeAll();
    try {
      if (checkpoint.isResumable()) {
        save();
      }
      // Other writers may have rows, though this one has none.
      if (!commit.isOnlyWriter()) {
        claim();
      }
    } catch (SQLException e) {
      throw Sql.failure(provider.catalog().name(), e);
    }
    List<String> items = new ArrayList<>();
    Target target = targets.get(table.id());
    if (target != null) {
      items.addAll(target.unreported);
      target.unreported.clear();
      if (filledDirectly.contains(target) || requireNonNull(target.stage).temporary) {
        items.add(Segments.heldIn(transaction));
      }
    }
    Segment segment = segments.get(table);
    if (segment != null && segment.to > segment.from) {
      items.add(Segments.item(commit.rank(table), segment.from, segment.to, segment.hasChanges));
      segment.from = segment.to;
    }
    return items;
  }

  /** Commits the rows that went straight into their targets, but to a stage. */
  private void save() throws SQLException {
    for (Target target : filledDirectly) {
      if (target.stage == null && !hasTemporaryStage) {
        moveToStage(target);
      }
    }
    if (!filledDirectly.isEmpty() && !hasTemporaryStage) {
      publishing.commit();
      publishing.disconnect();
      filledDirectly.clear();
      claimed = false;
      claim();
    }
  }

  @Override
  void beforeSchemaChange() {
    throw new IllegalStateException("A batch job's columns do not change");
  }

  /** Ends the publication, from any thread, unless its commit has begun. */
  synchronized void abort() {
    if (!committing) {
      aborted = true;
      publishing.close(true);
    }
  }

  synchronized void pointOfNoReturn() throws SQLException {
    if (aborted) {
      throw new SQLException("the job was stopped");
    }
    committing = true;
  }

  /** Names the open transaction of {@link #publishing}. */
  String transaction() {
    return transaction;
  }

  /** Empty if this writer has had no row for the target. */
  Optional<Target> target(TableId id) {
    return Optional.ofNullable(targets.get(id));
  }

  /** Whether no attempt can have committed rows to a stage for this target. */
  boolean holdsAllRowsOf(StagedTable staged) {
    return commit.isOnlyWriter()
        && !commit.isResumed()
        && target(staged.table().id())
            .map(target -> target.stage)
            .map(stage -> stage.temporary)
            .orElse(true);
  }

  @Override
  public void close() {
    close(publishing, staging);
  }
}
