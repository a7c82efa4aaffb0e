package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.model.TableId;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How the readers of a source come to see one moment of their database. */
public interface Snapshots {
  /** The token of a snapshot that one reader has to itself. */
  String OWN = "";

  /** Those of the tables that no snapshot covers, each with the reason. */
  Map<TableId, String> uncovered(Connection connection, Set<TableId> tables) throws SQLException;

  /** Whether {@link #rewritten} also finds a table that was renamed into another's place. */
  boolean seesRenames();

  /** If not: what tells each table from another that takes its name. */
  default Map<TableId, String> identities(Connection connection, Set<TableId> tables)
      throws SQLException {
    return ImmutableMap.of();
  }

  /**
   * Fixes a moment that readers can join for as long as this connection stays in its transaction,
   * and returns its token. Empty if the user may not, or if other clients would be held up.
   */
  Optional<String> share(Connection connection) throws SQLException;

  /** The first call in a transaction, which sees that moment from then on. */
  void join(Connection connection, String token) throws SQLException;

  /**
   * Those of the tables that the transaction holds locks on whose rows the snapshot no longer
   * shows, as after a TRUNCATE.
   */
  List<String> rewritten(Connection connection) throws SQLException;

  /** Conditions on where rows are stored, which cut a table into parts within one snapshot. */
  List<String> physicalRanges(Connection connection, TableId id) throws SQLException;
}
