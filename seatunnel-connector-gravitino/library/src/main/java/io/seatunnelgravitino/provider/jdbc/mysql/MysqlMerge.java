package io.seatunnelgravitino.provider.jdbc.mysql;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.ForeignKey;
import io.seatunnelgravitino.provider.jdbc.Merge;
import io.seatunnelgravitino.provider.jdbc.Sql;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;

/**
 * Applies staged rows. MySQL checks constraints row by row, so rows that are right in the end can
 * be wrong on the way. They are then applied again with foreign keys unchecked, and those are
 * checked afterwards.
 */
final class MysqlMerge {
  private static final Set<Integer> FOREIGN_KEY_FAILS = ImmutableSet.of(1216, 1217, 1451, 1452);

  private static final int CHECK_FAILS = 3819;
  private static final String BROKEN_CONSTRAINT = "23000";

  private final Dialect dialect;
  private final Connection connection;
  private final Map<TableId, RowCounts> counts = new HashMap<>();
  private boolean checksForeignKeys = true;

  /** The tables in which a unique value has moved, so that rows are deleted and inserted again. */
  private final Set<Merge> reinserted = new HashSet<>();

  MysqlMerge(Dialect dialect, Connection connection) {
    this.dialect = dialect;
    this.connection = connection;
  }

  /** One table's statements for one step. */
  private interface Step {
    RowCounts of(Merge merge) throws SQLException;
  }

  Map<TableId, RowCounts> apply(List<Merge> merges) throws SQLException {
    for (Merge merge : merges) {
      checkSpellings(merge);
    }
    Savepoint before = connection.setSavepoint();
    while (!forAll(merges, this::delete) || !forAll(merges, this::write)) {
      connection.rollback(before);
      counts.clear();
      checksForeignKeys = false;
      Sql.execute(connection, "SET foreign_key_checks = 0");
    }
    if (!checksForeignKeys) {
      Sql.execute(connection, "SET foreign_key_checks = 1");
      for (Merge merge : merges) {
        checkForeignKeys(merge);
      }
    }
    return counts;
  }

  /** Returns false if a constraint failed that another way may meet. */
  private boolean forAll(List<Merge> merges, Step step) {
    for (Merge merge : merges) {
      try {
        counts.merge(merge.plan.id(), step.of(merge), RowCounts::plus);
      } catch (SQLException e) {
        boolean mayHaveMoved =
            dialect.writing().isDuplicateKey(e) && merge.matchesByKey() && merge.writesWholeRows();
        if ((checksForeignKeys && FOREIGN_KEY_FAILS.contains(e.getErrorCode()))
            || (mayHaveMoved && reinserted.add(merge))) {
          return false;
        }
        throw merge.failure(
            e.getErrorCode() == CHECK_FAILS
                ? new SQLException(e.getMessage(), BROKEN_CONSTRAINT, e)
                : e);
      }
    }
    return true;
  }

  private RowCounts delete(Merge merge) throws SQLException {
    if (merge.targetIsEmpty || !(merge.replaces || merge.hasChanges)) {
      return RowCounts.NONE;
    }
    String target = dialect.quote(merge.plan.id());
    String sql = "DELETE FROM " + target;
    if (merge.matchesByKey()) {
      // DISTINCT has the keys put into a table with an index.
      String keys =
          "(SELECT DISTINCT "
              + dialect.quoteAll(merge.plan.key())
              + " FROM "
              + merge.rows
              + " s WHERE "
              + Merge.KEPT
              + ") s";
      sql =
          merge.replaces
              ? deleteFrom(merge, target + " t LEFT JOIN " + keys)
                  + " WHERE s."
                  + dialect.quote(merge.plan.key().get(0))
                  + " IS NULL"
              : deleteFrom(merge, joined(merge)) + " WHERE NOT " + Merge.KEPT;
    }
    return new RowCounts(0, 0, Sql.update(connection, sql));
  }

  /** MySQL looks an alias up in the connection's own database, so there must be one. */
  private String deleteFrom(Merge merge, String tables) throws SQLException {
    connection.setCatalog(merge.plan.id().schema());
    return "DELETE t FROM " + tables + " ON " + sameKey(merge);
  }

  private String joined(Merge merge) {
    return merge.rows + " s STRAIGHT_JOIN " + dialect.quote(merge.plan.id()) + " t";
  }

  private RowCounts write(Merge merge) throws SQLException {
    String target = dialect.quote(merge.plan.id());
    String insert =
        "INSERT INTO "
            + target
            + " ("
            + dialect.quoteAll(merge.columns())
            + ") SELECT "
            + each(merge.columns(), "s.%s", ", ")
            + " FROM "
            + merge.rows
            + " s";
    if (merge.count == 0) {
      return RowCounts.NONE;
    }
    if (!merge.matchesByKey()) {
      return new RowCounts(Sql.update(connection, insert + " WHERE " + Merge.KEPT), 0, 0);
    }
    String differing =
        " WHERE "
            + Merge.KEPT
            + (merge.resetColumns().isEmpty() ? " AND NOT (" + sameValues(merge) + ")" : "");
    boolean again = reinserted.contains(merge);
    long updated =
        Sql.update(
            connection,
            again
                ? deleteFrom(merge, joined(merge)) + differing
                : "UPDATE "
                    + joined(merge)
                    + " ON "
                    + sameKey(merge)
                    + " SET "
                    + each(merge.columns(), "t.%s = s.%<s", ", ")
                    + each(merge.resetColumns(), ", t.%s = DEFAULT", "")
                    + differing);
    long inserted =
        Sql.update(
            connection,
            insert
                + " LEFT JOIN "
                + target
                + " t ON "
                + sameKey(merge)
                + " WHERE "
                + Merge.KEPT
                + " AND t."
                + dialect.quote(merge.plan.key().get(0))
                + " IS NULL");
    return new RowCounts(again ? inserted - updated : inserted, updated, 0);
  }

  /** By bytes too, where equal values can be spelt differently. */
  private String sameValues(Merge merge) {
    StringJoiner all = new StringJoiner(" AND ");
    for (ColumnMapping mapping : merge.plan.mappings()) {
      Type type = mapping.target().dataType();
      boolean oneSpelling = TypeKinds.isExactNumber(type) || type instanceof Type.DateTimeType;
      all.add(
          String.format(
              oneSpelling
                  ? "t.%s <=> s.%<s"
                  : "t.%s <=> s.%<s AND CAST(t.%<s AS BINARY) <=> CAST(s.%<s AS BINARY)",
              dialect.quote(mapping.target().name())));
    }
    return all.toString();
  }

  private String sameKey(Merge merge) {
    return each(merge.plan.key(), "t.%s = s.%<s", " AND ");
  }

  private String each(List<String> columns, String format, String separator) {
    return columns.stream()
        .map(name -> String.format(format, dialect.quote(name)))
        .collect(Collectors.joining(separator));
  }

  /** A collation may take keys for one that the source tells apart. */
  private void checkSpellings(Merge merge) throws SQLException {
    List<String> text = MysqlWriting.keysComparedByBytes(merge.plan);
    if (text.isEmpty()) {
      return;
    }
    boolean amongRows =
        !merge.rows.equals(merge.stage)
            && Sql.finds(
                connection,
                merge.stage
                    + " GROUP BY "
                    + dialect.quoteAll(merge.plan.key())
                    + " HAVING "
                    + each(text, "count(DISTINCT CAST(%s AS BINARY)) > 1", " OR "));
    if (amongRows
        || (merge.matchesByKey()
            && !merge.replaces
            && Sql.finds(
                connection,
                joined(merge)
                    + " ON "
                    + sameKey(merge)
                    + " WHERE "
                    + each(text, "CAST(t.%s AS BINARY) <> CAST(s.%<s AS BINARY)", " OR ")))) {
      throw MysqlWriting.wouldReplaceAnother(merge.plan);
    }
  }

  /** The lock keeps the parents that are found until the commit. */
  private void checkForeignKeys(Merge merge) throws SQLException {
    for (ForeignKey key : merge.constraints.foreignKeys) {
      StringJoiner points = new StringJoiner(" AND ");
      key.columns.forEach(
          (own, other) -> points.add("c." + dialect.quote(own) + " = p." + dialect.quote(other)));
      List<String> own = new ArrayList<>(key.columns.keySet());
      List<String> orphan =
          Sql.strings(
              connection,
              String.format(
                  "SELECT CONCAT_WS(', ', %s) FROM %s c LEFT JOIN %s p ON %s WHERE %s AND p.%s IS NULL LIMIT 1 LOCK IN SHARE MODE",
                  each(own, "c.%s", ", "),
                  dialect.quote(key.child),
                  dialect.quote(key.parent),
                  points,
                  each(own, "c.%s IS NOT NULL", " AND "),
                  dialect.quote(key.columns.values().iterator().next())));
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
