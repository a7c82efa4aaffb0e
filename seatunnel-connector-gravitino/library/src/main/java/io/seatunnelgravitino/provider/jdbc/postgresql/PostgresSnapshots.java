package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Snapshots;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Exported snapshots. The tables are not locked ahead, as pg_dump locks them: an ALTER would then
 * wait for the whole job, and every other client behind it.
 */
final class PostgresSnapshots implements Snapshots {
  private static final int FIRST_VERSION_WITH_TID_RANGE_SCANS = 14;
  private static final long MIN_PAGES_PER_RANGE = 512;
  private static final long MAX_RANGES = 1_000;

  /** The catalog's tables show the snapshot's moment, and its functions the present. */
  private static final String REWRITTEN =
      "SELECT DISTINCT relation::regclass::text FROM pg_locks LEFT JOIN pg_class c ON c.oid = relation"
          + " WHERE pid = pg_backend_pid() AND locktype = 'relation' AND relation >= 16384 AND CASE"
          + " WHEN c.oid IS NULL THEN pg_relation_filenode(relation) IS NOT NULL"
          + "  AND pg_get_indexdef(relation) IS NULL AND pg_partition_root(relation) IS NULL"
          + " WHEN relkind <> 'i' AND relkind <> 'I' AND (SELECT quote_ident(relname) <> now.name OR relnamespace::regnamespace::text <> now.schema"
          + "  FROM pg_identify_object('pg_class'::regclass, c.oid, 0) now) THEN TRUE"
          + " WHEN relkind IN ('r', 'm') THEN relfilenode <> pg_relation_filenode(c.oid)"
          + "  OR (NOT relispartition AND pg_partition_root(c.oid) IS NOT NULL)"
          + " WHEN relkind = 'p' THEN EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid"
          + "  AND pg_partition_root(inhrelid) IS DISTINCT FROM pg_partition_root(c.oid)) END";

  private final Dialect dialect;

  PostgresSnapshots(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Map<TableId, String> uncovered(Connection connection, Set<TableId> tables) {
    return ImmutableMap.of();
  }

  @Override
  public boolean seesRenames() {
    return true;
  }

  @Override
  public Optional<String> share(Connection connection) throws SQLException {
    return Optional.of(Sql.strings(connection, "SELECT pg_export_snapshot()").get(0));
  }

  @Override
  public void join(Connection connection, String token) throws SQLException {
    Sql.execute(
        connection,
        token.equals(OWN) ? "SELECT 1" : "SET TRANSACTION SNAPSHOT " + dialect.literal(token));
  }

  @Override
  public List<String> rewritten(Connection connection) throws SQLException {
    return Sql.strings(connection, REWRITTEN);
  }

  @Override
  public List<String> physicalRanges(Connection connection, TableId id) throws SQLException {
    List<String> ranges = new ArrayList<>();
    if (connection.getMetaData().getDatabaseMajorVersion() < FIRST_VERSION_WITH_TID_RANGE_SCANS) {
      return ranges;
    }
    long pages =
        Sql.query(
                connection,
                "SELECT pg_relation_size(?::regclass) / current_setting('block_size')::int",
                row -> row.getLong(1),
                dialect.quote(id))
            .get(0);
    long step = Math.max(MIN_PAGES_PER_RANGE, pages / MAX_RANGES);
    for (long first = 0; pages > step && first < pages; first += step) {
      String from = "ctid >= '(" + first + ",0)'";
      ranges.add(first + step < pages ? from + " AND ctid < '(" + (first + step) + ",0)'" : from);
    }
    return ranges;
  }
}
