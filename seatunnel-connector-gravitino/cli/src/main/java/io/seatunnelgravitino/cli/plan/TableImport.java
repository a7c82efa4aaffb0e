package io.seatunnelgravitino.cli.plan;

import java.util.ArrayList;
import io.seatunnelgravitino.cli.schema.Aspect;
import java.util.stream.Collectors;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import java.util.HashSet;
import java.util.List;
import io.seatunnelgravitino.metalake.Metalake;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import java.util.Set;
import io.seatunnelgravitino.config.Settings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.sink.TableSetup;
/** Creates or evolves one table from a schema file, by handing it to the sink as its input. */
public final class TableImport {
  private final Metalake metalake;
  private final Settings sink;
  private final String origin;

  public TableImport(Metalake metalake, Settings sink, String origin) {
    this.metalake = metalake;
    this.sink = sink;
    this.origin = origin;
  }

  /** Plans, and if {@code apply} is set and nothing is refused, carries the plan out. */
  public DryRun run(SchemaDocument document, boolean apply, Report fileReport) {
    TableDefinition table = document.table();
    if (!document.stated().contains(Aspect.NULLABILITY)) {
      Set<String> required = requiredInTarget(plan(table));
      table = table.mapColumns(c -> required.contains(c.name()) ? c.withNullable(false) : c);
    }
    SinkPlan plan = plan(table);
    boolean applies = apply && plan.failure() == null;
    if (applies) {
      plan.apply();
    }
    List<TableOutcome> outcomes = plan.outcomes(incoming -> origin);
    List<String> notes = new ArrayList<>(fileReport.notes());
    notes.addAll(plan.otherNotes());
    return new DryRun(applies, outcomes, plan.otherProblems(), List.of(), notes, plan.failure());
  }

  private SinkPlan plan(TableDefinition table) {
    // The name only fills ${table_name}, and the engine's names hold no dots.
    TableId id = new TableId("file", "file", table.name().replace('.', '_'));
    return new SinkPlan(
        metalake, sink, List.of(new GravitinoTableSchemaConvertor().convert(id, table)));
  }

  /** A file that cannot say NOT NULL is no reason to take it off a column. */
  private static Set<String> requiredInTarget(SinkPlan plan) {
    Set<String> required = new HashSet<>();
    for (TableSetup setup : plan.setups()) {
      Set<String> relaxed =
          setup.plan().changes().stream()
              .filter(change -> change.kind() == ColumnChange.Kind.RELAX)
              .map(change -> change.before().name())
              .collect(Collectors.toSet());
      setup.plan().mappings().stream()
          .filter(mapping -> relaxed.contains(mapping.target().name()))
          .forEach(mapping -> required.add(mapping.incoming().name()));
    }
    return required;
  }
}
