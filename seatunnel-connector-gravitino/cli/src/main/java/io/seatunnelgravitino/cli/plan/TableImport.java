package io.seatunnelgravitino.cli.plan;

import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.sink.TableSetup;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.Dialects;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Types;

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
    TableDefinition table = withNativeTypes(document.table());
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

  /**
   * A file does not say which system its external types belong to. Where the target checks such
   * names against its own types, they are taken for its own, so that jsonb can be jsonb again.
   */
  private TableDefinition withNativeTypes(TableDefinition table) {
    Provider provider =
        metalake.provider(TableId.parse(sink.required(GravitinoOptions.TABLE)).catalog());
    String dialect = Dialects.of(provider.catalog().provider());
    try {
      return table.mapColumns(
          column ->
              column.dataType() instanceof Types.ExternalType
                      && provider.rules(TypeMapping.LOSSLESS).checksExternalTypes()
                  ? column.withOrigin(dialect, null)
                  : column);
    } catch (ConnectorException reportedByThePlan) {
      return table;
    }
  }

  private SinkPlan plan(TableDefinition table) {
    // The name only fills ${table_name}, and the engine's names hold no dots.
    TableId id = new TableId("file", "file", table.name().replace('.', '_'));
    return new SinkPlan(
        metalake, sink, false, List.of(new GravitinoTableSchemaConvertor().convert(id, table)));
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
