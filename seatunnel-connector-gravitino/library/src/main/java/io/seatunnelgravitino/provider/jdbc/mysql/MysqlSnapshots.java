package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimaps;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Snapshots;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * InnoDB cannot hand a snapshot on. Several readers get the same one by starting theirs while no
 * transaction can commit.
 */
final class MysqlSnapshots implements Snapshots {
  private static final Logger LOG = LoggerFactory.getLogger(MysqlSnapshots.class);

  /**
   * Access denied, for the server and for the database; a lock wait that timed out; a missing
   * right.
   */
  private static final Set<Integer> CANNOT_LOCK = ImmutableSet.of(1044, 1045, 1205, 1227);

  @Override
  public Map<TableId, String> uncovered(Connection connection, Set<TableId> tables)
      throws SQLException {
    Map<TableId, String> found = new LinkedHashMap<>();
    for (Map.Entry<String, Collection<TableId>> schema :
        Multimaps.index(tables, TableId::schema).asMap().entrySet()) {
      Map<String, String> engines =
          Sql.pairs(connection, MysqlMetadata.WITHOUT_TRANSACTIONS, schema.getKey());
      schema.getValue().stream()
          .filter(id -> engines.containsKey(id.name()))
          .forEach(
              id -> found.put(id, "its engine, " + engines.get(id.name()) + ", has no snapshots"));
    }
    return found;
  }

  @Override
  public boolean seesRenames() {
    return false;
  }

  /** When it was created, which is all that a user without PROCESS can see. */
  @Override
  public Map<TableId, String> identities(Connection connection, Set<TableId> tables)
      throws SQLException {
    Map<TableId, String> found = new HashMap<>();
    for (TableId id : tables) {
      Sql.strings(
              connection,
              "SELECT CAST(CREATE_TIME AS CHAR) FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND CREATE_TIME IS NOT NULL",
              id.schema(),
              id.name())
          .forEach(time -> found.put(id, time));
    }
    return found;
  }

  /** Not LOCK TABLES: it can deadlock with another client's transaction, which MySQL then ends. */
  @Override
  public Optional<String> share(Connection connection) throws SQLException {
    // The flush would wait for a long statement, and its table's other users with it.
    String longStatements =
        "SELECT 1 FROM information_schema.PROCESSLIST WHERE COMMAND IN ('Query', 'Execute') AND TIME > 1 AND STATE <> 'User lock'";
    if (!Sql.strings(connection, longStatements).isEmpty()) {
      LOG.info("The server is busy with a long statement, so one reader reads all rows");
      return Optional.empty();
    }
    String token = "seatunnel_" + UUID.randomUUID();
    try {
      // Fails without PROCESS, for lack of which the statements of other users were not seen.
      Sql.execute(connection, "SELECT 1 FROM information_schema.INNODB_TRX LIMIT 1");
      Sql.execute(connection, "SET lock_wait_timeout = 2");
      Sql.execute(connection, "FLUSH TABLES WITH READ LOCK");
    } catch (SQLException e) {
      if (!CANNOT_LOCK.contains(e.getErrorCode())) {
        throw e;
      }
      LOG.info(
          "Several readers cannot be given one snapshot, so one reads all rows. {}",
          e.getMessage());
      return Optional.empty();
    }
    Sql.strings(connection, "SELECT GET_LOCK(?, 0)", token);
    return Optional.of(token);
  }

  @Override
  public void join(Connection connection, String token) throws SQLException {
    Sql.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT");
    if (!token.equals(OWN)
        && Sql.strings(connection, "SELECT IS_FREE_LOCK(?)", token).contains("1")) {
      throw new SQLException(
          "the lock that aligns the readers ended before this one had its snapshot");
    }
  }

  /** InnoDB itself refuses to read such a table. */
  @Override
  public List<String> rewritten(Connection connection) {
    return ImmutableList.of();
  }

  @Override
  public List<String> physicalRanges(Connection connection, TableId id) {
    return ImmutableList.of();
  }
}
