package io.seatunnelgravitino.provider.jdbc.mysql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.ForeignKey;
import io.seatunnelgravitino.provider.jdbc.Merge;
import io.seatunnelgravitino.provider.jdbc.Sql;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies staged rows. MySQL checks constraints row by row, so a statement may fail until another
 * has run. Those that fail are tried again, round by round.
 *
 * <p>Foreign keys are switched off only for rows that come, and never for rows that go. A key that
 * points here from a table that the user cannot see could not be checked afterwards.
 */
final class MysqlMerge {
  private static final Set<Integer> FOREIGN_KEY_FAILS = ImmutableSet.of(1216, 1217, 1451, 1452);
  private static final int CHECK_FAILS = 3819;
  private static final String BROKEN_CONSTRAINT = "23000";

  private final Dialect dialect;
  private final Connection connection;
  private final Map<TableId, RowCounts> counts = new HashMap<>();
  private final List<Step> pending = new ArrayList<>();
  private final Set<Merge> unchecked = new LinkedHashSet<>();

  private enum Kind {
    DELETE,
    UPDATE,
    INSERT
  }

  /** One statement that is still to be run. */
  private static final class Step {
    final Kind kind;
    final Merge merge;
    final MysqlStatements sql;
    @Nullable SQLException failure;
    boolean done;

    Step(Kind kind, Merge merge, MysqlStatements sql) {
      this.kind = kind;
      this.merge = merge;
      this.sql = sql;
    }

    String statement() {
      return kind == Kind.DELETE
          ? sql.delete("")
          : kind == Kind.UPDATE ? sql.update() : sql.insert();
    }
  }

  MysqlMerge(Dialect dialect, Connection connection) {
    this.dialect = dialect;
    this.connection = connection;
  }

  Map<TableId, RowCounts> apply(List<Merge> merges) throws SQLException {
    for (Merge merge : merges) {
      MysqlStatements sql = new MysqlStatements(dialect, merge);
      if (sql.otherSpellings().stream().anyMatch(from -> finds(merge, from))) {
        throw MysqlWriting.wouldReplaceAnother(merge.plan);
      }
      if (!merge.targetIsEmpty && (merge.replaces || merge.hasChanges)) {
        pending.add(new Step(Kind.DELETE, merge, sql));
      }
      if (merge.matchesByKey()) {
        pending.add(new Step(Kind.UPDATE, merge, sql));
      }
      if (merge.count > 0) {
        pending.add(new Step(Kind.INSERT, merge, sql));
      }
    }
    pending.sort(Comparator.comparing(step -> step.kind));
    while (!pending.isEmpty()) {
      pending.forEach(step -> step.done = tryToRun(step));
      if (!pending.removeIf(step -> step.done)
          && pending.stream().filter(this::isDue).noneMatch(this::tryAnotherWay)) {
        Step stuck = pending.get(0);
        throw stuck.merge.failure(requireNonNull(stuck.failure));
      }
    }
    for (Merge merge : unchecked) {
      checkParents(merge);
    }
    return counts;
  }

  private boolean finds(Merge merge, String from) {
    try {
      return Sql.finds(connection, from);
    } catch (SQLException e) {
      throw merge.failure(e);
    }
  }

  private boolean tryToRun(Step step) {
    return step.done
        || (isDue(step) && attempt(step, () -> runAndCount(step, step.statement()) >= 0));
  }

  /** A table whose rows are all deleted must lose them before it gets the new ones. */
  private boolean isDue(Step step) {
    return step.kind == Kind.DELETE
        || step.merge.matchesByKey()
        || pending.stream()
            .noneMatch(
                other -> other.merge == step.merge && other.kind == Kind.DELETE && !other.done);
  }

  /** Returns whether it got any further. */
  private boolean tryAnotherWay(Step step) {
    boolean keyIsTaken = dialect.writing().isDuplicateKey(requireNonNull(step.failure));
    if (step.kind == Kind.DELETE) {
      // Rows that point to each other go generation by generation.
      return attempt(step, () -> runAndCount(step, step.sql.delete("IGNORE ")) > 0);
    }
    if (step.kind == Kind.INSERT) {
      return !keyIsTaken
          && attempt(
              step, () -> withoutChecks(step, () -> runAndCount(step, step.statement()) > 0));
    }
    return keyIsTaken
        && mayReinsert(step.merge)
        && attempt(step, () -> withoutChecks(step, () -> reinsert(step)));
  }

  /**
   * For unique values that change places. Each row comes back under its key, so its children stay.
   */
  private boolean reinsert(Step step) throws SQLException {
    long moved = run(step, step.sql.deleteDiffering());
    long inserted = run(step, step.sql.insert());
    counts.merge(step.merge.plan.id(), new RowCounts(inserted - moved, moved, 0), RowCounts::plus);
    return moved > 0;
  }

  private static boolean mayReinsert(Merge merge) {
    return merge.writesWholeRows()
        && merge.constraints.foreignKeys.stream()
            .allMatch(
                key ->
                    !key.parent.equals(merge.plan.id())
                        || merge.plan.key().containsAll(key.columns.values()));
  }

  /** Statements that may fail on a constraint. */
  private interface Attempt {
    boolean gotFurther() throws SQLException;
  }

  private boolean attempt(Step step, Attempt attempt) {
    try {
      Savepoint before = connection.setSavepoint();
      try {
        return attempt.gotFurther();
      } catch (SQLException e) {
        if (!FOREIGN_KEY_FAILS.contains(e.getErrorCode()) && !dialect.writing().isDuplicateKey(e)) {
          throw e;
        }
        connection.rollback(before);
        step.failure = e;
        return false;
      }
    } catch (SQLException e) {
      throw step.merge.failure(
          e.getErrorCode() == CHECK_FAILS
              ? new SQLException(e.getMessage(), BROKEN_CONSTRAINT, e)
              : e);
    }
  }

  private boolean withoutChecks(Step step, Attempt attempt) throws SQLException {
    Sql.execute(connection, "SET foreign_key_checks = 0");
    try {
      boolean further = attempt.gotFurther();
      unchecked.add(step.merge);
      // Keyless rows would be appended again.
      step.done = step.kind == Kind.INSERT;
      return further;
    } finally {
      Sql.execute(connection, "SET foreign_key_checks = 1");
    }
  }

  private long run(Step step, String sql) throws SQLException {
    // MySQL looks the alias of a DELETE up in the connection's own database, so there must be one.
    connection.setCatalog(step.merge.plan.id().schema());
    return Sql.update(connection, sql);
  }

  private long runAndCount(Step step, String sql) throws SQLException {
    long rows = run(step, sql);
    counts.merge(
        step.merge.plan.id(),
        new RowCounts(
            step.kind == Kind.INSERT ? rows : 0,
            step.kind == Kind.UPDATE ? rows : 0,
            step.kind == Kind.DELETE ? rows : 0),
        RowCounts::plus);
    return rows;
  }

  private void checkParents(Merge merge) throws SQLException {
    for (ForeignKey key : merge.constraints.foreignKeys) {
      List<String> orphan =
          key.child.equals(merge.plan.id())
              ? Sql.strings(connection, new MysqlStatements(dialect, merge).orphan(key))
              : ImmutableList.of();
      if (!orphan.isEmpty()) {
        throw merge.failure(
            new SQLException(
                "No row of "
                    + key.parent.name()
                    + " would have "
                    + orphan
                    + ", which "
                    + key
                    + " needs.",
                BROKEN_CONSTRAINT));
      }
    }
  }
}
