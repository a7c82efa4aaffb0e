package io.seatunnelgravitino.provider.jdbc.mysql;

import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.ForeignKey;
import io.seatunnelgravitino.provider.jdbc.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;

/** The SQL that applies the staged rows {@code s} to one table {@code t}. */
final class MysqlStatements {
  private final Dialect dialect;
  private final Merge merge;
  private final String target;
  private final String sameKey;
  private final String joined;

  MysqlStatements(Dialect dialect, Merge merge) {
    this.dialect = dialect;
    this.merge = merge;
    this.target = dialect.quote(merge.plan.id());
    this.sameKey = each(merge.plan.key(), "t.%s = s.%<s", " AND ");
    this.joined = merge.rows + " s STRAIGHT_JOIN " + target + " t ON " + sameKey;
  }

  private String each(List<String> columns, String format, String separator) {
    return columns.stream()
        .map(name -> String.format(format, dialect.quote(name)))
        .collect(Collectors.joining(separator));
  }

  /**
   * Of the rows that did not come, if the table is replaced; else of those that the source deleted.
   */
  String delete(String modifier) {
    if (!merge.matchesByKey()) {
      return "DELETE " + modifier + "FROM " + target;
    }
    if (!merge.replaces) {
      return "DELETE " + modifier + "t FROM " + joined + " WHERE NOT " + Merge.KEPT;
    }
    // DISTINCT has the keys put into a table with an index, which a long key would not get.
    return String.format(
        "DELETE %st FROM %s t LEFT JOIN (SELECT DISTINCT %s AS kept FROM %s s WHERE %s) s ON s.kept = %s WHERE s.kept IS NULL",
        modifier, target, shortKey("s"), merge.rows, Merge.KEPT, shortKey("t"));
  }

  private String shortKey(String table) {
    List<String> key = merge.plan.key();
    return key.size() == 1
            && TypeKinds.isExactNumber(merge.plan.table().column(key.get(0)).get().dataType())
        ? table + "." + dialect.quote(key.get(0))
        : "CAST(UNHEX(SHA2(CONCAT_WS(',', "
            + each(key, "HEX(CAST(" + table + ".%s AS BINARY))", ", ")
            + "), 256)) AS BINARY(32))";
  }

  String update() {
    return "UPDATE "
        + joined
        + " SET "
        + each(merge.columns(), "t.%s = s.%<s", ", ")
        + each(merge.resetColumns(), ", t.%s = DEFAULT", "")
        + whereDiffering();
  }

  String deleteDiffering() {
    return "DELETE t FROM " + joined + " WHERE " + Merge.KEPT + " AND NOT (" + sameValues() + ")";
  }

  private String whereDiffering() {
    return " WHERE "
        + Merge.KEPT
        + (merge.resetColumns().isEmpty() ? " AND NOT (" + sameValues() + ")" : "");
  }

  /** By bytes too, where equal values can be spelt differently. */
  private String sameValues() {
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

  /** Of the rows that the table lacks. */
  String insert() {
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
    return merge.matchesByKey()
        ? insert
            + " LEFT JOIN "
            + target
            + " t ON "
            + sameKey
            + " WHERE "
            + Merge.KEPT
            + " AND t."
            + dialect.quote(merge.plan.key().get(0))
            + " IS NULL"
        : insert + " WHERE " + Merge.KEPT;
  }

  /**
   * Where to look for keys that the source tells apart, and the collation does not. Each follows a
   * FROM.
   */
  List<String> otherSpellings() {
    List<String> text = MysqlWriting.keysComparedByBytes(merge.plan);
    List<String> places = new ArrayList<>();
    if (!text.isEmpty() && !merge.rows.equals(merge.stage)) {
      places.add(
          merge.stage
              + " GROUP BY "
              + dialect.quoteAll(merge.plan.key())
              + " HAVING "
              + each(text, "count(DISTINCT CAST(%s AS BINARY)) > 1", " OR "));
    }
    if (!text.isEmpty() && merge.matchesByKey() && !merge.replaces) {
      places.add(
          joined + " WHERE " + each(text, "CAST(t.%s AS BINARY) <> CAST(s.%<s AS BINARY)", " OR "));
    }
    return places;
  }

  /**
   * The values of a row that has no parent. The lock keeps the parents that are found until the
   * commit.
   */
  String orphan(ForeignKey key) {
    StringJoiner points = new StringJoiner(" AND ");
    key.columns.forEach(
        (own, other) -> points.add("t." + dialect.quote(own) + " = p." + dialect.quote(other)));
    List<String> own = new ArrayList<>(key.columns.keySet());
    return String.format(
        "SELECT CONCAT_WS(', ', %s) FROM %s t LEFT JOIN %s p ON %s WHERE %s AND p.%s IS NULL LIMIT 1 LOCK IN SHARE MODE",
        each(own, "t.%s", ", "),
        target,
        dialect.quote(key.parent),
        points,
        each(own, "t.%s IS NOT NULL", " AND "),
        dialect.quote(key.columns.values().iterator().next()));
  }
}
