package io.seatunnelgravitino.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Works out the table that the rules would create for incoming rows, still under their names. */
final class TableDesigner {
  private final TargetRules rules;
  private final SinkPolicy policy;
  private final TableReport report;

  TableDesigner(TargetRules rules, SinkPolicy policy, TableReport report) {
    this.rules = rules;
    this.policy = policy;
    this.report = report;
  }

  /** The incoming table with the types and the key that the job's options give it. */
  TableDefinition asDeclared(TableDefinition incoming) {
    TableDefinition table = incoming.mapColumns(this::declare);
    if (policy.primaryKey == null) {
      return table;
    }
    List<String> key = policy.keyOf(table, rules.names());
    List<Index> indexes = new ArrayList<>(table.indexList());
    indexes.removeIf(Keys::isPrimary);
    try {
      table.select(key);
      if (!key.isEmpty() && !rules.hasKeys()) {
        throw new Refusal("this catalog's tables cannot be given a key. Leave the option out.");
      }
      if (!key.isEmpty()) {
        indexes.add(0, Keys.primary(key));
      }
    } catch (Refusal refusal) {
      report.problem("primary_keys: " + refusal.reason());
    }
    return table.withIndexes(indexes);
  }

  private ColumnDefinition declare(ColumnDefinition column) {
    Type type = policy.columnType(column.name());
    if (type == null) {
      return column;
    }
    try {
      Conversions.of(column.dataType(), type);
    } catch (Refusal refusal) {
      report.problem(column.name(), "column_types: " + refusal.reason());
    }
    return column.declaredAs(type);
  }

  TableDefinition design(TableDefinition declared) {
    declared.leftBehind().forEach(report::note);
    List<String> key = rules.hasKeys() ? declared.primaryKey() : ImmutableList.of();
    TableDefinition table =
        declared
            .mapColumns(
                column -> column(key.contains(column.name()) ? column.withNullable(false) : column))
            .withLeftBehind(ImmutableList.of())
            .withProperties(policy.properties);
    if (!rules.hasKeys()) {
      table.indexList().forEach(index -> report.note("the " + Keys.describe(index)));
      table = table.withIndexes(ImmutableList.of());
    }
    if (!policy.properties.isEmpty() && !rules.takesProperties()) {
      report.problem("table_properties: this catalog's tables have none. Leave the option out.");
    }
    return rules.table(table.withPartitioning(partitioning(table)), report);
  }

  private ColumnDefinition column(ColumnDefinition incoming) {
    try {
      return rules.column(incoming, report);
    } catch (Refusal refusal) {
      report.problem(
          incoming.name(), refusal.reason() + " " + Planner.wayOut(incoming.name(), "string"));
      return incoming.declaredAs(Types.StringType.get());
    }
  }

  private List<Transform> partitioning(TableDefinition table) {
    List<String> asked = policy.partitionBy;
    List<Transform> kept = new ArrayList<>();
    for (String text :
        asked != null
            ? asked
            : Lists.transform(Arrays.asList(table.partitioning()), Partitionings::print)) {
      try {
        Transform transform = Partitionings.parse(text);
        table.select(Partitionings.columns(transform));
        rules.checkPartition(transform, table);
        kept.add(transform);
      } catch (Refusal refusal) {
        if (asked != null) {
          report.problem("partition_by " + text + ": " + refusal.reason());
        } else {
          report.note("the partitioning by " + text);
        }
      }
    }
    return kept;
  }
}
