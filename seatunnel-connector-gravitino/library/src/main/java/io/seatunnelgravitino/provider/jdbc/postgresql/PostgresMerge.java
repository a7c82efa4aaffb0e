package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.Merge;
import io.seatunnelgravitino.provider.jdbc.Sql;
import io.seatunnelgravitino.provider.jdbc.Stage;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Applies staged rows in one statement for all tables that foreign keys tie together. PostgreSQL
 * checks those keys at a statement's end, so neither order nor cycles matter.
 */
final class PostgresMerge {
  private static final int MIN_ROWS_TO_ANALYZE = 1_000;
  private static final int MIN_ROWS_TO_SORT = 500_000;
  private static final Set<String> VALUE_IS_TAKEN = ImmutableSet.of("23505", "23P01");

  private final Dialect dialect;
  private final Connection connection;
  private final Map<TableId, RowCounts> counts = new HashMap<>();

  PostgresMerge(Dialect dialect, Connection connection) {
    this.dialect = dialect;
    this.connection = connection;
  }

  Map<TableId, RowCounts> apply(List<Merge> merges) throws SQLException {

    Set<TableId> ids = merges.stream().map(merge -> merge.plan.id()).collect(Collectors.toSet());
    List<Merge> tied = new ArrayList<>();
    for (Merge merge : merges) {
      if (merge.count >= MIN_ROWS_TO_ANALYZE && merge.matchesByKey()) {
        Sql.execute(
            connection,
            "ANALYZE "
                + merge.stage
                + " ("
                + dialect.quoteAll(merge.plan.key())
                + ", "
                + Stage.KIND
                + ")");
      }
      if (merge.constraints.foreignKeys.stream()
          .anyMatch(key -> ids.contains(key.child) && ids.contains(key.parent))) {
        tied.add(merge);
      } else if (merge.count >= MIN_ROWS_TO_SORT && sortsQuickly(merge)) {
        // The planner prefers a hash of whole rows, which spills.
        Sql.execute(connection, "SET LOCAL enable_hashjoin = off");
        applyTogether(ImmutableList.of(merge));
        Sql.execute(connection, "SET LOCAL enable_hashjoin = on");
      } else {
        applyTogether(ImmutableList.of(merge));
      }
    }
    if (!tied.isEmpty()) {
      applyTogether(tied);
    }
    return counts;
  }

  /**
   * A unique value that has moved to another row is taken until its old row is gone, as that is
   * checked row by row. Then the rows that differ are deleted and inserted again.
   */
  private void applyTogether(List<Merge> merges) {
    try {
      boolean mayRetry =
          merges.stream()
              .anyMatch(
                  merge ->
                      merge.matchesByKey()
                          && mayReinsert(merge)
                          && merge.constraints.hasSeveralUniqueKeys);
      Savepoint before = mayRetry ? connection.setSavepoint() : null;
      try {
        run(merges, false);
      } catch (SQLException e) {
        if (before == null || !VALUE_IS_TAKEN.contains(e.getSQLState())) {
          throw e;
        }
        connection.rollback(before);
        run(merges, true);
      }
    } catch (SQLException e) {
      throw merges.get(0).failure(e);
    }
  }

  private static boolean sortsQuickly(Merge merge) {
    return merge.plan.key().stream()
        .allMatch(name -> TypeKinds.isInteger(merge.plan.table().column(name).get().dataType()));
  }

  private static boolean mayReinsert(Merge merge) {
    return merge.writesWholeRows() && !merge.isCascadedFrom();
  }

  private void run(List<Merge> merges, boolean reinsert) throws SQLException {
    StringJoiner parts = new StringJoiner(", ", "WITH ", " ");
    StringJoiner results = new StringJoiner(" UNION ALL ");
    for (int i = 0; i < merges.size(); i++) {
      Merge merge = merges.get(i);
      Statements table =
          new Statements(
              merge,
              "seatunnel_" + i + "_",
              reinsert && mayReinsert(merge) && merge.constraints.hasSeveralUniqueKeys);
      table.checkFixedColumns();
      parts.add(table.parts());
      // The parts run in the order in which they are read.
      results.add(
          String.format(
              Locale.ROOT,
              "SELECT %d, (SELECT count(*) FROM %sdeleted), (SELECT count(*) FROM %<staken), (SELECT count(*) FROM %<supdated), (SELECT count(*) FROM %<sinserted)",
              i,
              table.prefix));
    }
    List<RowCounts> done =
        Sql.query(
            connection,
            parts.toString() + results + " ORDER BY 1",
            row ->
                new RowCounts(
                    row.getLong(5) - row.getLong(3),
                    row.getLong(4) + row.getLong(3),
                    row.getLong(2)));
    for (int i = 0; i < merges.size(); i++) {
      counts.put(merges.get(i).plan.id(), done.get(i));
    }
  }

  /** The parts for one table {@code t}, whose staged rows are {@code s}. */
  private final class Statements {
    private static final String NOTHING = "SELECT WHERE FALSE";

    final String prefix;
    private final Merge merge;
    private final boolean reinsert;
    private final String target;
    private final List<String> fixed;

    Statements(Merge merge, String prefix, boolean reinsert) {
      this.merge = merge;
      this.prefix = prefix;
      this.reinsert = reinsert;
      this.target = merge.constraints.ownRows + " t";
      this.fixed = new ArrayList<>(merge.constraints.fixedColumns);
      fixed.retainAll(merge.columns());
      fixed.removeAll(merge.plan.key());
    }

    String parts() {
      boolean keyed = merge.matchesByKey();
      String differing = prefix + "differing s";
      return String.join(
          ", ",
          part("differing", keyed ? differing() : NOTHING),
          part("deleted", delete()),
          part(
              "taken",
              keyed && (reinsert || !fixed.isEmpty())
                  ? "DELETE FROM "
                      + target
                      + " USING "
                      + differing
                      + " WHERE seatunnel_again AND "
                      + sameKey()
                      + " RETURNING 1"
                  : NOTHING),
          part("updated", keyed ? update(differing) : NOTHING),
          part(
              "inserted",
              insert(
                  keyed
                      ? differing + " WHERE NOT seatunnel_known OR seatunnel_again"
                      : merge.rows + " s WHERE " + Merge.KEPT)));
    }

    private String part(String name, String statement) {
      return prefix + name + " AS (" + statement + ")";
    }

    /**
     * A row that is the same to the byte is left alone, so that a rerun does not rewrite the table.
     */
    private String differing() {
      return String.format(
          "SELECT %s, t.ctid IS NOT NULL AS seatunnel_known, t.ctid IS NOT NULL AND %s AS seatunnel_again"
              + " FROM %s s LEFT JOIN %s ON %s WHERE %s AND (t.ctid IS NULL OR %s)",
          fields("s", merge.columns()),
          reinsert ? "TRUE" : fixed.isEmpty() ? "FALSE" : differs(fixed),
          merge.rows,
          target,
          sameKey(),
          Merge.KEPT,
          merge.resetColumns().isEmpty() ? differs(merge.columns()) : "TRUE");
    }

    private String delete() {
      String staged = " EXISTS (SELECT FROM " + merge.rows + " s WHERE " + sameKey() + " AND ";
      if (merge.targetIsEmpty || !(merge.replaces || merge.hasChanges)) {
        return NOTHING;
      }
      String which =
          !merge.matchesByKey()
              ? ""
              : merge.replaces
                  ? " WHERE NOT" + staged + Merge.KEPT + ")"
                  : " WHERE" + staged + "NOT " + Merge.KEPT + ")";
      return "DELETE FROM " + target + which + " RETURNING 1";
    }

    private String update(String differing) {
      StringJoiner assignments = new StringJoiner(", ");
      merge.columns().stream()
          .filter(column -> !merge.constraints.fixedColumns.contains(column))
          .forEach(
              column -> assignments.add(dialect.quote(column) + " = s." + dialect.quote(column)));
      merge.resetColumns().forEach(column -> assignments.add(dialect.quote(column) + " = DEFAULT"));
      return assignments.length() == 0
          ? NOTHING
          : "UPDATE "
              + target
              + " SET "
              + assignments
              + " FROM "
              + differing
              + " WHERE seatunnel_known AND NOT seatunnel_again AND "
              + sameKey()
              + " RETURNING 1";
    }

    private String insert(String rows) {
      return "INSERT INTO "
          + dialect.quote(merge.plan.id())
          + " ("
          + dialect.quoteAll(merge.columns())
          + ") OVERRIDING SYSTEM VALUE SELECT "
          + fields("s", merge.columns())
          + " FROM "
          + rows
          + " RETURNING 1";
    }

    /** A column that is always generated changes only with its whole row. */
    void checkFixedColumns() throws SQLException {
      if (merge.matchesByKey()
          && !fixed.isEmpty()
          && !mayReinsert(merge)
          && Sql.finds(
              connection,
              merge.rows
                  + " s JOIN "
                  + target
                  + " ON "
                  + sameKey()
                  + " WHERE "
                  + Merge.KEPT
                  + " AND "
                  + differs(fixed))) {
        throw ConnectorException.about(
            merge.plan.id(),
            ErrorCode.PLAN_REFUSED,
            "a row has another value in "
                + fixed
                + ", which is GENERATED ALWAYS and cannot be updated. Alter that column with SET GENERATED BY DEFAULT.");
      }
    }

    /**
     * As records, an extension's types are compared by their own operator, in whichever schema it
     * is.
     */
    private String sameKey() {
      return merge.plan.key().stream()
          .map(
              name ->
                  String.format(
                      merge.plan.table().column(name).get().typeDefinition() == null
                          ? "%s = %s"
                          : "ROW(%s)::record = ROW(%s)::record",
                      field("t", name),
                      field("s", name)))
          .collect(Collectors.joining(" AND "));
    }

    private String differs(List<String> columns) {
      return "ROW("
          + fields("t", columns)
          + ")::record *<> ROW("
          + fields("s", columns)
          + ")::record";
    }

    private String field(String table, String name) {
      return PostgresPublishing.asBaseType(
          table + "." + dialect.quote(name), merge.plan.table().column(name).get());
    }

    private String fields(String table, List<String> columns) {
      return columns.stream().map(name -> field(table, name)).collect(Collectors.joining(", "));
    }
  }
}
