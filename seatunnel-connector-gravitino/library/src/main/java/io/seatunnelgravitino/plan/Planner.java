package io.seatunnelgravitino.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.gravitino.rel.indexes.Index;

/**
 * Decides what a target table needs so that it takes the incoming rows. It only computes: the job,
 * the dry run and schema evolution all act on its plans.
 */
public final class Planner {
  private final TargetRules rules;
  private final SinkPolicy policy;

  public Planner(TargetRules rules, SinkPolicy policy) {
    this.rules = rules;
    this.policy = policy;
  }

  static String wayOut(String column, String type) {
    return "Set column_types { \"" + column + "\" = \"" + type + "\" } on the sink.";
  }

  /** The plan for a table that is not there. It counts only if the report has no problem. */
  public TablePlan create(TableId id, TableDefinition incoming, Report all) {
    TableReport report = new TableReport(all, id);
    rules
        .names()
        .objection(id.name())
        .ifPresent(
            why ->
                report.problem("the table's name " + why + ". Set names = normalize on the sink."));
    TableDesigner designer = new TableDesigner(rules, policy, report);
    ColumnNames names =
        new ColumnNames(rules.names(), policy.names, incoming.columnNames(), ImmutableList.of());
    incoming.columnNames().forEach(name -> names.check(name, true, report));
    TableDefinition designed = designer.design(designer.asDeclared(incoming));
    Map<String, ColumnDefinition> planned = byName(designed);
    List<ColumnMapping> mappings = new ArrayList<>();
    for (ColumnDefinition column : incoming.columnList()) {
      ColumnDefinition target = requireNonNull(planned.get(column.name()));
      mappings.add(
          new ColumnMapping(mappings.size(), column, target.withName(names.of(column.name()))));
    }
    TableDefinition table =
        designed
            .mapColumns(column -> column.withName(names.of(column.name())))
            .renameInKeys(names::of)
            .withName(id.name());
    return new TablePlan(id, table, true, ImmutableList.of(), mappings, table.primaryKey());
  }

  private static Map<String, ColumnDefinition> byName(TableDefinition table) {
    return com.google.common.collect.Maps.uniqueIndex(table.columnList(), ColumnDefinition::name);
  }

  /** The plan for a table that exists. */
  public TablePlan evolve(
      TableId id, TableDefinition incoming, TableDefinition existing, Report all) {
    return evolve(id, incoming, ImmutableList.of(), ImmutableList.of(), existing, all);
  }

  /**
   * @param incoming the rows as they are after the events
   * @param events what the source announced
   * @param lost columns that the rows had before, and lost without a word
   */
  public TablePlan evolve(
      TableId id,
      TableDefinition incoming,
      List<ColumnEvent> events,
      List<String> lost,
      TableDefinition existing,
      Report all) {
    TableReport report = new TableReport(all, id);
    SchemaUpdate evolution = new SchemaUpdate(rules, policy.evolution, id, existing, report);
    Set<String> arriving = new HashSet<>(incoming.columnNames());
    for (ColumnEvent event : events) {
      String oldName = event.oldName();
      String newName = event.newName();
      if (oldName != null
          && (policy.evolution == SchemaEvolution.FULL || !arriving.contains(oldName))) {
        evolution.follow(
            nameIn(evolution.table(), oldName),
            newName == null ? null : nameIn(evolution.table(), newName),
            true);
      }
    }
    lost.forEach(name -> evolution.follow(nameIn(existing, name), null, false));

    TableDefinition declared = new TableDesigner(rules, policy, report).asDeclared(incoming);
    ColumnNames names =
        new ColumnNames(
            rules.names(), policy.names, incoming.columnNames(), evolution.table().columnNames());
    // The table exists, so notes on a new one do not apply. Problems with its columns still do.
    Report ofNewTable = new Report();
    Map<String, ColumnDefinition> planned =
        byName(new TableDesigner(rules, policy, new TableReport(ofNewTable, id)).design(declared));
    all.addProblems(ofNewTable);

    List<String> ownKey = Lists.transform(declared.primaryKey(), names::of);
    Set<String> written = new HashSet<>(Lists.transform(incoming.columnNames(), names::of));
    List<String> key = key(ownKey, written, evolution.table(), report);
    List<ColumnMapping> mappings = new ArrayList<>();
    for (int field = 0; field < incoming.columnList().size(); field++) {
      ColumnDefinition column = declared.columnList().get(field);
      String name = names.of(column.name());
      ColumnDefinition wanted = requireNonNull(planned.get(column.name())).withName(name);
      ColumnDefinition there = evolution.column(name);
      names.check(
          column.name(), there == null && policy.evolution != SchemaEvolution.IGNORE, report);
      if (there == null) {
        evolution.add(wanted);
      } else if (there.generated() && key.contains(name)) {
        report.problem(
            name,
            "the target computes this key column, so rows cannot be matched by it. Set primary_keys = [] to append them.");
        continue;
      } else if (there.generated()) {
        report.note(name, "its values, as the target computes them");
        continue;
      } else {
        evolution.fit(
            column, wanted, key.contains(name) || evolution.table().primaryKey().contains(name));
      }
      ColumnDefinition target = evolution.column(name);
      if (target != null) {
        mappings.add(new ColumnMapping(field, incoming.columnList().get(field), target));
      }
    }
    checkUnwritten(id, evolution.table(), written, report);
    if (mappings.isEmpty()) {
      report.problem("the target has none of the incoming columns.");
    }
    return new TablePlan(id, evolution.table(), false, evolution.changes(), mappings, key);
  }

  private String nameIn(TableDefinition table, String incoming) {
    return new ColumnNames(
            rules.names(), policy.names, ImmutableList.of(incoming), table.columnNames())
        .of(incoming);
  }

  private void checkUnwritten(
      TableId id, TableDefinition table, Set<String> written, TableReport report) {
    for (ColumnDefinition column : table.columnList()) {
      if (!written.contains(column.name()) && SchemaUpdate.isRequired(column)) {
        ColumnChange relax =
            new ColumnChange(ColumnChange.Kind.RELAX, column, column.withNullable(true));
        report.problem(
            column.name(),
            "the target requires a value, and the incoming rows have no such column. Add it to them,"
                + " or give it a default, or allow NULL in it"
                + rules.sqlByHand(id, relax).map(sql -> ": " + sql).orElse("."));
      }
    }
  }

  private List<String> key(
      List<String> own, Set<String> written, TableDefinition table, TableReport report) {
    List<String> primary = table.primaryKey();
    if (!rules.hasKeys()) {
      return ImmutableList.of();
    }
    if (own.isEmpty()) {
      return policy.primaryKey == null && written.containsAll(primary)
          ? primary
          : ImmutableList.of();
    }
    for (Index index : table.indexList()) {
      if (new HashSet<>(Keys.columns(index)).equals(new HashSet<>(own))) {
        return Keys.columns(index);
      }
    }
    if (primary.isEmpty() && policy.primaryKey == null) {
      report.note("the primary key, as the target has none: rows are appended, on a rerun too");
    } else if (primary.isEmpty()) {
      report.problem(
          "primary_keys is " + own + ", but the target has no such key. Add it to the table.");
    } else {
      report.problem(
          "the rows have the key "
              + own
              + " and the target has "
              + primary
              + ". Set primary_keys = "
              + (written.containsAll(primary)
                  ? primary + " to match rows by the target's key."
                  : "[] to append the rows."));
    }
    return ImmutableList.of();
  }
}
