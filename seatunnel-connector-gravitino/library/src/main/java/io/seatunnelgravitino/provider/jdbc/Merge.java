package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.type.RowKind;

/**
 * What is to happen to one table when a batch job publishes, in pieces of SQL that any dialect has.
 */
public final class Merge {
  /** For a staged row {@code s}: whether the table is to have it. */
  public static final String KEPT =
      "s."
          + Stage.KIND
          + " IN ("
          + RowKind.INSERT.toByteValue()
          + ", "
          + RowKind.UPDATE_AFTER.toByteValue()
          + ")";

  public final TablePlan plan;
  public final Constraints constraints;

  /** The table that holds all staged rows. */
  public final String stage;

  /** A table or a subquery with the last staged row of each key. */
  public final String rows;

  public final long count;
  public final boolean replaces;
  public final boolean hasChanges;

  /** Whether there is no row to compare with, so that inserting is enough. */
  public final boolean targetIsEmpty;

  private final Segments staged;

  Merge(
      TablePlan plan,
      Constraints constraints,
      String stage,
      String rows,
      Segments staged,
      boolean replaces,
      boolean targetIsEmpty) {
    this.plan = plan;
    this.constraints = constraints;
    this.stage = stage;
    this.rows = rows;
    this.staged = staged;
    this.count = staged.rows();
    this.hasChanges = staged.hasChanges();
    this.replaces = replaces;
    this.targetIsEmpty = targetIsEmpty;
  }

  /** The same, for a target that has had the rows once. */
  Merge again() {
    return new Merge(plan, constraints, stage, rows, staged, replaces, false);
  }

  boolean isRepeatable() {
    return replaces || !plan.key().isEmpty();
  }

  boolean isParent() {
    return constraints.foreignKeys.stream().anyMatch(key -> key.parent.equals(plan.id()));
  }

  public List<String> columns() {
    return Lists.transform(plan.mappings(), mapping -> mapping.target().name());
  }

  public boolean matchesByKey() {
    return !plan.key().isEmpty() && !targetIsEmpty && count > 0;
  }

  private Stream<ColumnDefinition> unwritten() {
    Set<String> written = new HashSet<>(columns());
    return plan.table().columnList().stream()
        .filter(column -> !column.generated() && !written.contains(column.name()));
  }

  /**
   * The columns that the rows lack, and that go back to their defaults when the rows are replaced.
   */
  public List<String> resetColumns() {
    return unwritten()
        .filter(column -> replaces && !column.autoIncrement())
        .map(ColumnDefinition::name)
        .collect(Collectors.toList());
  }

  /** Whether a row loses no value if it is deleted and inserted again. */
  public boolean writesWholeRows() {
    return replaces || !unwritten().findAny().isPresent();
  }

  public boolean isCascadedFrom() {
    return !constraints.cascadesFrom(plan.id()).isEmpty();
  }

  /** A constraint that the rows break is the target's refusal, and no matter of one value. */
  public ConnectorException failure(SQLException e) {
    return Strings.nullToEmpty(e.getSQLState()).startsWith("23")
        ? ConnectorException.about(
            plan.id(), ErrorCode.PLAN_REFUSED, "the rows break a constraint. " + e.getMessage(), e)
        : Sql.failure(plan.id(), e);
  }
}
