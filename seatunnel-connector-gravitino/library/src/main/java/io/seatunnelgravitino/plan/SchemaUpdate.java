package io.seatunnelgravitino.plan;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.plan.ColumnChange.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Gathers the changes to one existing table, as far as the job permits and the target allows. */
final class SchemaUpdate {
  private final TargetRules rules;
  private final SchemaEvolution permitted;
  private final TableId id;
  private final TableReport report;
  private final List<ColumnChange> changes = new ArrayList<>();
  private final Map<String, ColumnDefinition> columns = new HashMap<>();
  private TableDefinition table;

  SchemaUpdate(
      TargetRules rules,
      SchemaEvolution permitted,
      TableId id,
      TableDefinition table,
      TableReport report) {
    this.rules = rules;
    this.permitted = permitted;
    this.id = id;
    this.table = table;
    this.report = report;
    table.columnList().forEach(column -> columns.put(column.name(), column));
  }

  TableDefinition table() {
    return table;
  }

  List<ColumnChange> changes() {
    return changes;
  }

  @Nullable ColumnDefinition column(String name) {
    return columns.get(name);
  }

  /** The source dropped a column, or renamed it. An event that was applied before finds nothing. */
  void follow(String oldName, @Nullable String newName, boolean announced) {
    ColumnDefinition column = columns.get(oldName);
    if (column == null || oldName.equals(newName)) {
      return;
    }
    boolean mayDestroy =
        announced && (permitted == SchemaEvolution.FULL || permitted == SchemaEvolution.FAIL);
    if (mayDestroy && newName == null) {
      propose(new ColumnChange(Kind.DROP, column, column), "");
    } else if (mayDestroy && newName != null && !columns.containsKey(newName)) {
      propose(new ColumnChange(Kind.RENAME, column, column.withName(newName)), "");
    } else if (table.primaryKey().contains(oldName)) {
      report.problem(
          oldName,
          "the source no longer has this key column. Rename it in the target, or set schema_evolution = full.");
    } else if (isRequired(column) && permitted != SchemaEvolution.IGNORE) {
      propose(new ColumnChange(Kind.RELAX, column, column.withNullable(true)), "");
    }
  }

  static boolean isRequired(ColumnDefinition column) {
    return !column.nullable()
        && !column.hasDefault()
        && !column.autoIncrement()
        && !column.generated();
  }

  void add(ColumnDefinition planned) {
    if (permitted == SchemaEvolution.IGNORE) {
      report.note(
          planned.name(), "its values, as the target lacks it and schema_evolution = ignore");
      return;
    }
    // The rows that are there get the default, so only a constant one is true of them.
    boolean constant = Defaults.literalText(planned.defaultValue()).isPresent();
    ColumnDefinition added =
        (constant ? planned : planned.withDefault(null).withNullable(true))
            .withAutoIncrement(false);
    propose(new ColumnChange(Kind.ADD, added, added), "");
  }

  /**
   * Makes an existing column take the incoming one. Under ignore, and where the incoming type says
   * nothing about the values, each value is checked instead.
   */
  void fit(ColumnDefinition incoming, ColumnDefinition planned, boolean inKey) {
    ColumnDefinition existing = requireNonNull(columns.get(planned.name()));
    boolean mayChange = permitted != SchemaEvolution.IGNORE && !incoming.inferred();
    if (!rules.accepts(existing, incoming, planned)) {
      String keepAsItIs =
          " To keep the column as it is and stop at the first value that does not fit, "
              + Planner.wayOut(incoming.name(), TypeNames.print(existing.dataType()))
                  .replaceFirst("S", "s");
      Optional<Type> wider = Capacity.widened(existing.dataType(), planned.dataType());
      if (!mayChange && converts(incoming, existing) && rules.checksValues(existing)) {
        return;
      }
      if (wider.isPresent() && !wider.get().equals(existing.dataType()) && mayChange) {
        widen(
            existing,
            wider.get().equals(planned.dataType()) ? planned : planned.declaredAs(wider.get()),
            keepAsItIs);
      } else {
        report.problem(
            existing.name(),
            "the target has "
                + existing.typeLabel()
                + ", which does not hold every "
                + incoming.typeLabel()
                + ". Change the column, or set schema_save_mode = RECREATE_SCHEMA."
                + ((converts(incoming, existing) && rules.checksValues(existing))
                        || differInZone(incoming, existing)
                    ? keepAsItIs
                    : ""));
      }
    }
    ColumnDefinition now = requireNonNull(columns.get(planned.name()));
    if (incoming.nullable() && !now.nullable() && !inKey && !now.autoIncrement() && mayChange) {
      propose(
          new ColumnChange(Kind.RELAX, now, now.withNullable(true)),
          " To keep it NOT NULL and stop at the first NULL, set schema_evolution = ignore.");
    }
  }

  private static boolean differInZone(ColumnDefinition from, ColumnDefinition to) {
    return from.dataType() instanceof Types.TimestampType
        && to.dataType() instanceof Types.TimestampType
        && TypeKinds.isInstant(from.dataType()) != TypeKinds.isInstant(to.dataType());
  }

  private static boolean converts(ColumnDefinition from, ColumnDefinition to) {
    try {
      Conversions.of(from.dataType(), to.dataType());
      return TypeKinds.isInstant(from.dataType()) == TypeKinds.isInstant(to.dataType());
    } catch (Refusal nothingInCommon) {
      return false;
    }
  }

  private void widen(ColumnDefinition existing, ColumnDefinition wanted, String otherwise) {
    try {
      ColumnDefinition typed =
          wanted.declared() ? rules.column(wanted, new TableReport(new Report(), id)) : wanted;
      ColumnDefinition widened =
          existing.withType(typed.dataType()).withOrigin(typed.dialect(), typed.nativeType());
      propose(new ColumnChange(Kind.WIDEN, existing, widened), otherwise);
    } catch (Refusal refusal) {
      report.problem(existing.name(), refusal.reason() + otherwise);
    }
  }

  private void propose(ColumnChange change, String otherwise) {
    String need = "the rows need the target to " + change;
    if (permitted == SchemaEvolution.FAIL) {
      report.problem(
          change.before().name(),
          need + ", which the job does not permit. Set schema_evolution = additive." + otherwise);
    } else {
      try {
        rules.alteration(id, table, change);
      } catch (Refusal refusal) {
        String byHand =
            rules.sqlByHand(id, change).map(sql -> " Run this by hand: " + sql).orElse("");
        report.problem(
            change.before().name(), need + ", but " + refusal.reason() + otherwise + byHand);
      }
    }
    changes.add(change);
    table = change.applyTo(table);
    columns.remove(change.before().name());
    if (change.kind() != Kind.DROP) {
      columns.put(change.after().name(), change.after());
    }
  }
}
