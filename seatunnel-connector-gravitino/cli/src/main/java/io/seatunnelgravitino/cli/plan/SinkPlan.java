package io.seatunnelgravitino.cli.plan;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.sink.SinkJob;
import io.seatunnelgravitino.connector.sink.TableSetup;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Finding;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** The sink's own plan for one block, with its report sorted out by table. */
final class SinkPlan {
  private final Metalake metalake;
  private final SinkJob job;
  private final Report report = new Report();
  private final List<SinkTable> tables = new ArrayList<>();
  private final List<TableSetup> setups;

  SinkPlan(Metalake metalake, Settings settings, boolean streaming, List<CatalogTable> incoming) {
    this.metalake = metalake;
    this.job = new SinkJob(settings, streaming);
    incoming.forEach(table -> tables.add(job.add(metalake, table)));
    this.setups = job.plan(metalake, report);
  }

  List<TableSetup> setups() {
    return setups;
  }

  /** Builds each sink, as the job does: that checks its options, and writes nothing. */
  void checkWritable() {
    for (SinkTable table : tables) {
      report.attempt(
          () ->
              JobPlanner.unlessStockIsMissing(
                  () -> job.destination(metalake, table, new JobContext())));
    }
  }

  void apply() {
    job.apply(metalake, setups, report);
  }

  /** The code that the job would fail with; null if it would start. */
  @Nullable ErrorCode failure() {
    try {
      report.throwIfProblems(ErrorCode.PLAN_REFUSED);
      return null;
    } catch (ConnectorException e) {
      return e.code();
    }
  }

  List<TableOutcome> outcomes(Function<CatalogTable, String> sourceName) {
    // Several tables may share a target, which the first of them sets up.
    Map<TableId, TableSetup> byTarget = new HashMap<>();
    setups.forEach(setup -> byTarget.put(setup.table().id(), setup));
    List<Finding> problems = report.problemFindings();
    List<Finding> notes = report.noteFindings();
    return tables.stream()
        .map(
            table ->
                TableOutcome.of(
                    sourceName.apply(table.incoming()),
                    table.id(),
                    byTarget.get(table.id()),
                    about(table.id(), problems),
                    about(table.id(), notes)))
        .toList();
  }

  List<String> otherProblems() {
    return aboutNoTable(report.problemFindings());
  }

  List<String> otherNotes() {
    return aboutNoTable(report.noteFindings());
  }

  private static List<String> about(TableId id, List<Finding> findings) {
    String name = id.toString();
    return findings.stream()
        .filter(finding -> name.equals(finding.subject()))
        .map(Finding::withoutSubject)
        .toList();
  }

  private List<String> aboutNoTable(List<Finding> findings) {
    Set<String> names = new HashSet<>();
    tables.forEach(table -> names.add(table.id().toString()));
    return findings.stream()
        .filter(finding -> !names.contains(finding.subject()))
        .map(Finding::toString)
        .toList();
  }
}
