package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The statements that insert rows into a table, or update those that have their keys. */
final class PostgresUpsert {
  private final Dialect dialect;
  private final TablePlan plan;
  private final List<String> columns;

  PostgresUpsert(Dialect dialect, TablePlan plan, List<String> columns) {
    this.dialect = dialect;
    this.plan = plan;
    this.columns = columns;
  }

  /** For a few rows, which are not worth a table of their own. */
  String ofConstants(EncodedRows rows) {
    StringJoiner values = new StringJoiner(", ", "VALUES ", "");
    for (PackedRows.Cursor row = rows.rows().cursor(); row.next(); ) {
      StringJoiner fields = new StringJoiner(", ", "(", ")");
      for (int field = 0; field < columns.size(); field++) {
        fields.add(dialect.writing().constant(row, field, rows.columns().get(field).dataType()));
      }
      values.add(fields.toString());
    }
    return insert(values.toString());
  }

  /**
   * ON CONFLICT looks up and locks even a row that it leaves alone. So rows that are there already
   * are first sought in the stretch of the primary key that starts at the lowest staged one, where
   * a rerun finds nearly all. The stretch is bounded, so rows in no order lose little by it.
   */
  String ofStage(String stage, int rows) {
    String select = "SELECT " + dialect.quoteAll(columns) + " FROM ";
    List<String> key = plan.table().primaryKey();
    if (!ImmutableSet.copyOf(key).equals(ImmutableSet.copyOf(plan.key()))
        || key.stream()
            .anyMatch(name -> plan.table().column(name).get().typeDefinition() != null)) {
      return insert(select + stage);
    }
    String order = dialect.quoteAll(key);
    String stretch =
        String.format(
            Locale.ROOT,
            "%s%s WHERE (%s) >= (SELECT %3$s FROM %s ORDER BY %3$s LIMIT 1) ORDER BY %3$s LIMIT %d",
            select,
            dialect.quote(plan.id()),
            order,
            stage,
            rows + rows / 4);
    // Neither side has statistics, and a wrong guess would compare each row with each.
    return "SET LOCAL enable_nestloop = off; SET LOCAL jit = off; SET LOCAL work_mem = '32MB'; "
        + insert(
            String.format(
                "%s%s staged WHERE NOT EXISTS (SELECT FROM (%s) known WHERE %s = %s AND %s::record *= %s::record)"
                    // In the order of their arrival, which a unique key or a trigger may depend on.
                    + " ORDER BY staged.ctid",
                select,
                stage,
                stretch,
                row("known", key),
                row("staged", key),
                row("known", columns),
                row("staged", columns)))
        + "; RESET enable_nestloop";
  }

  private String insert(String rows) {
    List<String> others = new ArrayList<>(columns);
    others.removeAll(plan.key());
    return "INSERT INTO "
        + dialect.quote(plan.id())
        + " AS existing ("
        + dialect.quoteAll(columns)
        + ") OVERRIDING SYSTEM VALUE "
        + rows
        + " ON CONFLICT ("
        + dialect.quoteAll(plan.key())
        + ") DO "
        + (others.isEmpty() ? "NOTHING" : update(others));
  }

  /**
   * A row that is the same to the byte is left alone, so that a rerun does not rewrite the table.
   */
  private String update(List<String> others) {
    return String.format(
        "UPDATE SET (%s) = %s WHERE %s::record *<> %2$s::record",
        dialect.quoteAll(others), row("EXCLUDED", others), row("existing", others));
  }

  private String row(String table, List<String> names) {
    return names.stream()
        .map(name -> table + "." + dialect.quote(name))
        .collect(Collectors.joining(", ", "ROW(", ")"));
  }
}
