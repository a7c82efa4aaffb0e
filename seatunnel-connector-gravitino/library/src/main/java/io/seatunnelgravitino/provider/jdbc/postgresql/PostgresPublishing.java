package io.seatunnelgravitino.provider.jdbc.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import io.seatunnelgravitino.model.ColumnDefinition;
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
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** PostgreSQL makes, drops and renames tables within a transaction, so all can happen in one. */
final class PostgresPublishing implements Publishing {
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  private static final String RIGHTS =
      "SELECT unnest(array_remove(ARRAY["
          + " CASE WHEN has_any_column_privilege(oid, 'SELECT') THEN 'SELECT' END,"
          + " CASE WHEN has_any_column_privilege(oid, 'INSERT') THEN 'INSERT' END,"
          + " CASE WHEN has_any_column_privilege(oid, 'UPDATE') THEN 'UPDATE' END,"
          + " CASE WHEN has_table_privilege(oid, 'DELETE') THEN 'DELETE' END,"
          + " CASE WHEN has_schema_privilege(relnamespace, 'CREATE') THEN 'CREATE' END,"
          + " CASE WHEN has_database_privilege(current_database(), 'TEMPORARY') THEN 'TEMPORARY' END"
          + "], NULL)) FROM pg_class WHERE oid = ?::regclass";

  private static final String TABLE =
      "SELECT relkind = 'r',"
          + " ARRAY(SELECT tgname::text FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal AND tgenabled IN ('O', 'A') ORDER BY 1),"
          + " ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attidentity = 'a' AND NOT attisdropped),"
          + " (SELECT count(*) > 1 FROM pg_index WHERE indrelid = c.oid AND (indisunique OR indisexclusion)),"
          + " relhastriggers OR relkind = 'p'"
          + " FROM pg_class c WHERE oid = ?::regclass";

  /**
   * Those of a partition count as the table's. By pg_depend, as pg_constraint has no index on the
   * table that is pointed to.
   */
  private static final String FOREIGN_KEYS =
      "WITH self AS (SELECT ?::regclass::oid AS id), tree AS (SELECT ARRAY(SELECT id UNION SELECT relid::oid FROM pg_partition_tree(id)) AS ids FROM self)"
          + " SELECT conname, cn.nspname, c.relname, pn.nspname, p.relname,"
          + " concat((confdeltype NOT IN ('a', 'r'))::int, (confupdtype NOT IN ('a', 'r'))::int),"
          + " (SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = pair.own),"
          + " (SELECT attname FROM pg_attribute WHERE attrelid = confrelid AND attnum = pair.other)"
          + " FROM self, tree, pg_constraint k, unnest(conkey, confkey) pair(own, other), pg_class c, pg_namespace cn, pg_class p, pg_namespace pn"
          + " WHERE k.oid = ANY (ARRAY(SELECT objid FROM pg_depend"
          + "  WHERE refclassid = 'pg_class'::regclass AND refobjid = ANY (ids) AND classid = 'pg_constraint'::regclass))"
          + " AND contype = 'f' AND (conparentid = 0 OR confrelid = id AND p.relispartition)"
          + " AND c.oid = CASE WHEN conrelid = ANY (ids) THEN id ELSE conrelid END AND cn.oid = c.relnamespace"
          + " AND p.oid = CASE WHEN confrelid = ANY (ids) THEN id ELSE confrelid END AND pn.oid = p.relnamespace";

  /** The indexes and sequences of a table, and the names that they would have had under another. */
  private static final String PARTS =
      "SELECT c.oid::regclass::text, renamed FROM pg_class c, CAST(regexp_replace(relname, ?, ?) AS name) renamed"
          + " WHERE relkind IN ('i', 'S') AND renamed <> relname AND octet_length(renamed::text) < 63"
          + " AND NOT EXISTS (SELECT FROM pg_class other WHERE other.relname = renamed AND other.relnamespace = c.relnamespace)"
          + " AND c.oid = ANY (ARRAY(SELECT indexrelid FROM pg_index WHERE indrelid = ?::regclass"
          + "  UNION SELECT objid FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = ?::regclass))";

  private final Dialect dialect;

  PostgresPublishing(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Set<Right> rights(Connection connection, TableId id) throws SQLException {
    return new HashSet<>(
        Sql.query(connection, RIGHTS, row -> Right.valueOf(row.getString(1)), dialect.quote(id)));
  }

  /** A partition's rows are its parent's own. Those of a table that inherits are not. */
  @Override
  public Constraints constraints(Connection connection, TableId id) throws SQLException {
    String table = dialect.quote(id);
    return Sql.query(
            connection,
            TABLE,
            row ->
                new Constraints(
                    row.getBoolean(5)
                        ? ForeignKey.query(connection, id.catalog(), FOREIGN_KEYS, table)
                        : ImmutableList.of(),
                    Arrays.asList((String[]) row.getArray(2).getArray()),
                    Arrays.asList((String[]) row.getArray(3).getArray()),
                    row.getBoolean(4),
                    (row.getBoolean(1) ? "ONLY " : "") + table),
            table)
        .get(0);
  }

  @Override
  public Optional<String> obstacle(Connection connection, TableId id) throws SQLException {
    return Sql.strings(
            connection, "SELECT 1 WHERE row_security_active(?::regclass)", dialect.quote(id))
        .stream()
        .findFirst()
        .map(
            active ->
                "row-level security may hide rows from the catalog's user, so they could be neither compared nor replaced. Give that user BYPASSRLS, or make it the table's owner.");
  }

  /**
   * Unlogged, so that neither a replica nor change capture gets it. A crash empties it, which
   * publishing notices.
   */
  @Override
  public TableId createStage(Connection connection, TablePlan plan, TableId name, boolean temporary)
      throws SQLException {
    // Two schemas may have targets of one name.
    TableId stage =
        temporary ? new TableId(name.catalog(), "pg_temp", Sql.temporaryName(name)) : name;
    if (!temporary) {
      // IF NOT EXISTS fails where two writers come at once.
      lock(connection, stage.toString(), true);
    }
    Sql.execute(
        connection,
        String.format(
            "CREATE %s %s %s AS SELECT %s, %s FROM %s WITH NO DATA",
            temporary ? "TEMPORARY TABLE" : "UNLOGGED TABLE IF NOT EXISTS",
            dialect.quote(stage),
            temporary ? "ON COMMIT DROP" : "WITH (autovacuum_enabled = off)",
            String.join(
                ", ",
                Lists.transform(
                    plan.mappings(),
                    mapping ->
                        asBaseType(dialect.quote(mapping.target().name()), mapping.target()))),
            String.join(
                ", ", Lists.transform(Stage.OWN_COLUMNS, column -> "0::bigint AS " + column)),
            dialect.quote(plan.id())));
    return stage;
  }

  /** A domain may forbid the NULLs that a staged delete has. The result keeps the column's name. */
  static String asBaseType(String reference, ColumnDefinition column) {
    return Strings.nullToEmpty(column.typeDefinition()).startsWith("domain ")
        ? reference + "::" + column.nativeType()
        : reference;
  }

  @Override
  public boolean lock(Connection connection, String name, boolean wait) throws SQLException {
    long key = Hashing.murmur3_128().hashString("seatunnel " + name, UTF_8).asLong();
    return !Sql.strings(
            connection,
            wait
                ? "SELECT pg_advisory_xact_lock(?)::text"
                : "SELECT pg_try_advisory_xact_lock(?)::text",
            key)
        .contains("false");
  }

  /** A hash of all keys spills to disk, and takes ten times as long as their sort. */
  @Override
  public void tune(Connection connection) throws SQLException {
    Sql.execute(
        connection,
        "SET LOCAL jit = off; SET LOCAL work_mem = '64MB'; SET LOCAL enable_hashagg = off");
  }

  @Override
  public Map<TableId, RowCounts> merge(Connection connection, List<Merge> merges)
      throws SQLException {
    return merges.isEmpty()
        ? ImmutableMap.of()
        : new PostgresMerge(dialect, connection).apply(merges);
  }

  @Override
  public void swap(Connection connection, Map<TableId, Replacement> replacements)
      throws SQLException {
    String targets =
        replacements.keySet().stream().map(dialect::quote).collect(Collectors.joining(", "));
    GivingWay.until(replacements.keySet(), () -> briefly(connection, "DROP TABLE " + targets));
    for (Map.Entry<TableId, Replacement> each : replacements.entrySet()) {
      String target = dialect.quote(each.getKey());
      String name = each.getKey().name();
      Sql.execute(
          connection,
          "ALTER TABLE "
              + dialect.quote(each.getValue().id)
              + " RENAME TO "
              + dialect.quote(name)
              + "; COMMENT ON TABLE "
              + target
              + " IS "
              + dialect.literal(each.getValue().comment));
      Map<String, String> parts =
          Sql.pairs(
              connection,
              PARTS,
              "^(?=" + OwnTables.PREFIX.replace("(", "(?:") + ").*_[0-9a-f]{8}_\\d*(b\\d+)?",
              name.replace("\\", "\\\\"),
              target,
              target);
      Set<String> taken = new HashSet<>();
      for (Map.Entry<String, String> part : parts.entrySet()) {
        if (taken.add(part.getValue())) {
          Sql.execute(
              connection,
              "ALTER TABLE " + part.getKey() + " RENAME TO " + dialect.quote(part.getValue()));
        }
      }
    }
  }

  @Override
  public boolean lockBriefly(Connection connection, TableId id) throws SQLException {
    return briefly(connection, "LOCK TABLE " + dialect.quote(id));
  }

  private static boolean briefly(Connection connection, String sql) throws SQLException {
    Savepoint before = connection.setSavepoint();
    try {
      Sql.execute(connection, "SET LOCAL lock_timeout = '900ms'; " + sql);
      return true;
    } catch (SQLException e) {
      if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
        throw e;
      }
      connection.rollback(before);
      return false;
    }
  }

  @Override
  public Optional<String> prepareCommit(Connection connection) throws SQLException {
    Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
    return Optional.of(Sql.strings(connection, "SELECT txid_current()").get(0));
  }

  @Override
  public boolean wasCommitted(Connection connection, String transaction) throws SQLException {
    List<String> status = Sql.strings(connection, "SELECT txid_status(?::bigint)", transaction);
    if (status.contains("in progress")) {
      throw new SQLException("the transaction of the job's last attempt has not ended yet");
    }
    return status.contains("committed");
  }
}
