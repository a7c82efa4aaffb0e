package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a database must do to take all of a batch job's rows in one transaction. */
public interface Publishing {
  /** On a target or, for the last two, on making tables beside it. */
  enum Right {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    CREATE,
    TEMPORARY
  }

  Set<Right> rights(Connection connection, TableId id) throws SQLException;

  Constraints constraints(Connection connection, TableId id) throws SQLException;

  /** Why the table cannot take rows in a transaction at all, with the way out. */
  Optional<String> obstacle(Connection connection, TableId id) throws SQLException;

  /**
   * Makes, unless it is there, a table with the plan's written columns and those of {@link Stage},
   * and no constraint. Returns the name to use.
   *
   * @param temporary whether it is this transaction's alone, which it then does not end
   */
  TableId createStage(Connection connection, TablePlan plan, TableId name, boolean temporary)
      throws SQLException;

  /**
   * Takes a lock that only our jobs ask for, until the transaction and its connection end.
   *
   * @return false if another has it, and this was not to wait
   */
  boolean lock(Connection connection, String name, boolean wait) throws SQLException;

  /** Sets the open transaction up for the checks and merges that follow. */
  default void tune(Connection connection) throws SQLException {}

  /** Applies the staged rows of all these tables, in any order that their constraints need. */
  Map<TableId, RowCounts> merge(Connection connection, List<Merge> merges) throws SQLException;

  /**
   * Gives each new table the name of its target, and drops that. It may commit the transaction.
   *
   * @param replacements by the target
   */
  void swap(Connection connection, Map<TableId, Replacement> replacements) throws SQLException;

  /** Readies the open transaction for a commit that cannot fail; names it if the database can. */
  Optional<String> prepareCommit(Connection connection) throws SQLException;

  /** Whether a transaction that {@link #prepareCommit} named was committed. */
  boolean wasCommitted(Connection connection, String transaction) throws SQLException;

  /**
   * Takes the lock that an ALTER needs, until the transaction ends. Returns false if that would
   * take more than a second, during which other clients queue behind it.
   */
  boolean lockBriefly(Connection connection, TableId id) throws SQLException;
}
