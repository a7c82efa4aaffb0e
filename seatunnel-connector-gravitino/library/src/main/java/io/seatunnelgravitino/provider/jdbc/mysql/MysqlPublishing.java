package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimap;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.jdbc.Constraints;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.ForeignKey;
import io.seatunnelgravitino.provider.jdbc.GivingWay;
import io.seatunnelgravitino.provider.jdbc.Merge;
import io.seatunnelgravitino.provider.jdbc.Publishing;
import io.seatunnelgravitino.provider.jdbc.Replacement;
import io.seatunnelgravitino.provider.jdbc.Sql;
import io.seatunnelgravitino.provider.jdbc.Stage;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** In MySQL any statement on a table's definition commits, unless it makes a temporary table. */
final class MysqlPublishing implements Publishing {
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final int SECONDS_IN_A_YEAR = 31_536_000;

  /** For the database, for the table, and for a column. */
  private static final Set<Integer> DENIED = ImmutableSet.of(1044, 1142, 1143);

  private static final String FOREIGN_KEYS =
      "SELECT k.CONSTRAINT_NAME, k.TABLE_SCHEMA, k.TABLE_NAME, k.REFERENCED_TABLE_SCHEMA, k.REFERENCED_TABLE_NAME,"
          + " coalesce((SELECT CONCAT(DELETE_RULE NOT IN ('NO ACTION', 'RESTRICT'), UPDATE_RULE NOT IN ('NO ACTION', 'RESTRICT')) FROM information_schema.REFERENTIAL_CONSTRAINTS r"
          + "  WHERE r.CONSTRAINT_SCHEMA = k.TABLE_SCHEMA AND r.TABLE_NAME = k.TABLE_NAME AND r.CONSTRAINT_NAME = k.CONSTRAINT_NAME), '11'),"
          + " k.COLUMN_NAME, k.REFERENCED_COLUMN_NAME FROM information_schema.KEY_COLUMN_USAGE k WHERE k.REFERENCED_TABLE_NAME IS NOT NULL";

  private final Dialect dialect;

  /** All that the user can see. Finding those that point to one table costs as much. */
  private @Nullable List<ForeignKey> foreignKeys;

  MysqlPublishing(Dialect dialect) {
    this.dialect = dialect;
  }

  /**
   * Rights come from patterns and roles too, so the server is asked to prepare a statement of each
   * kind.
   */
  @Override
  public Set<Right> rights(Connection connection, TableId id) throws SQLException {
    String table = dialect.quote(id);
    String stage = dialect.quote(id.schema()) + ".seatunnel_probe";
    String column =
        dialect.quote(
            Sql.strings(
                    connection,
                    "SELECT COLUMN_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION LIMIT 1",
                    id.schema(),
                    id.name())
                .get(0));
    Multimap<Right, String> probes =
        ImmutableListMultimap.<Right, String>builder()
            .put(Right.SELECT, "SELECT 1 FROM " + table)
            .put(Right.INSERT, "INSERT INTO " + table + " () VALUES ()")
            .put(Right.UPDATE, "UPDATE " + table + " SET " + column + " = DEFAULT")
            .put(Right.DELETE, "DELETE FROM " + table)
            .putAll(
                Right.CREATE, "CREATE TABLE " + stage + " (n int)", "DROP TABLE IF EXISTS " + stage)
            .put(Right.TEMPORARY, "CREATE TEMPORARY TABLE " + stage + " (n int)")
            .build();
    Set<Right> rights = EnumSet.allOf(Right.class);
    for (Map.Entry<Right, String> probe : probes.entries()) {
      try {
        Sql.execute(
            connection, "PREPARE seatunnel_probe FROM " + dialect.literal(probe.getValue()));
      } catch (SQLException e) {
        if (DENIED.contains(e.getErrorCode())) {
          rights.remove(probe.getKey());
        }
      }
    }
    return rights;
  }

  @Override
  public Constraints constraints(Connection connection, TableId id) throws SQLException {
    if (foreignKeys == null) {
      foreignKeys = ForeignKey.query(connection, id.catalog(), FOREIGN_KEYS);
    }
    return new Constraints(
        foreignKeys.stream()
            .filter(key -> key.child.equals(id) || key.parent.equals(id))
            .collect(Collectors.toList()),
        Sql.strings(
            connection,
            "SELECT TRIGGER_NAME FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ? ORDER BY 1",
            id.schema(),
            id.name()),
        ImmutableList.of(),
        true,
        dialect.quote(id));
  }

  @Override
  public Optional<String> obstacle(Connection connection, TableId id) throws SQLException {
    return Sql.strings(
            connection,
            MysqlMetadata.WITHOUT_TRANSACTIONS + " AND TABLE_NAME = ?",
            id.schema(),
            id.name())
        .stream()
        .filter(id.name()::equals)
        .findFirst()
        .map(
            name ->
                "its engine has no transactions, so a job that fails would leave some of its rows. Alter the table with ENGINE = InnoDB.");
  }

  @Override
  public TableId createStage(Connection connection, TablePlan plan, TableId name, boolean temporary)
      throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    plan.mappings()
        .forEach(
            mapping ->
                columns.add(
                    dialect.quote(mapping.target().name())
                        + " "
                        + mapping.target().nativeType()
                        + " NULL"));
    Stage.OWN_COLUMNS.forEach(column -> columns.add(column + " bigint NOT NULL"));
    Sql.execute(
        connection,
        String.format(
            "CREATE %sTABLE IF NOT EXISTS %s (%s, PRIMARY KEY (%s, %s)) ENGINE = InnoDB",
            temporary ? "TEMPORARY " : "",
            dialect.quote(name),
            columns,
            Stage.RANK,
            Stage.POSITION));
    return name;
  }

  @Override
  public boolean lock(Connection connection, String name, boolean wait) throws SQLException {
    return Sql.strings(
            connection,
            "SELECT GET_LOCK(?, ?)",
            Sql.temporaryName(name),
            wait ? SECONDS_IN_A_YEAR : 0)
        .contains("1");
  }

  @Override
  public Map<TableId, RowCounts> merge(Connection connection, List<Merge> merges)
      throws SQLException {
    return new MysqlMerge(dialect, connection).apply(merges);
  }

  /** The new tables are committed under their own names, and one RENAME then exchanges them all. */
  @Override
  public void swap(Connection connection, Map<TableId, Replacement> replacements)
      throws SQLException {
    StringJoiner renames = new StringJoiner(", ", "RENAME TABLE ", "");
    StringJoiner drop = new StringJoiner(", ", "DROP TABLE IF EXISTS ", "");
    for (Map.Entry<TableId, Replacement> each : replacements.entrySet()) {
      String target = dialect.quote(each.getKey());
      Replacement replacement = each.getValue();
      Sql.execute(
          connection,
          "ALTER TABLE "
              + dialect.quote(replacement.id)
              + " COMMENT "
              + dialect.literal(replacement.comment));
      renames
          .add(target + " TO " + dialect.quote(replacement.aside))
          .add(dialect.quote(replacement.id) + " TO " + target);
      drop.add(dialect.quote(replacement.aside));
    }
    Sql.execute(connection, drop.toString());
    GivingWay.until(replacements.keySet(), () -> briefly(connection, renames.toString()));
    Sql.execute(connection, drop.toString());
  }

  /** A user without LOCK TABLES cannot try, and so does not wait. */
  @Override
  public boolean lockBriefly(Connection connection, TableId id) throws SQLException {
    try {
      return briefly(connection, "LOCK TABLES " + dialect.quote(id) + " WRITE");
    } catch (SQLException e) {
      if (DENIED.contains(e.getErrorCode())) {
        return true;
      }
      throw e;
    }
  }

  private static boolean briefly(Connection connection, String sql) throws SQLException {
    Sql.execute(connection, "SET lock_wait_timeout = 1");
    try {
      Sql.execute(connection, sql);
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() != LOCK_WAIT_TIMEOUT) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public Optional<String> prepareCommit(Connection connection) {
    return Optional.empty();
  }

  @Override
  public boolean wasCommitted(Connection connection, String transaction) {
    throw new IllegalStateException("MySQL names no transaction, so none can be asked about");
  }
}
