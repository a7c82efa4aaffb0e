package io.seatunnelgravitino.cli.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.seatunnelgravitino.cli.output.Progress;
import io.seatunnelgravitino.cli.plan.JobFile.Block;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.seatunnel.SchemaBlockReader;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.source.GravitinoSourceFactory;
import io.seatunnelgravitino.connector.source.SourceTables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** Follows a job's tables from its sources to its sinks, as far as they can be known. */
public final class JobPlanner {
  private final Function<Map<String, ?>, Settings> withServer;
  private final Function<Settings, Metalake> metalakes;
  private final Progress progress;

  private final Map<String, Flow> flows = new LinkedHashMap<>();
  private final Map<CatalogTable, String> sourceNames = new java.util.IdentityHashMap<>();
  private final List<TableOutcome> outcomes = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable ErrorCode failure;

  /** What leaves a source or a transform: tables, or the reason that they are not known. */
  private record Flow(List<CatalogTable> tables, @Nullable String whyUnknown) {}

  /**
   * A planner for one job.
   *
   * @param withServer completes a block with the server and metalake, where it names none
   */
  public JobPlanner(
      Function<Map<String, ?>, Settings> withServer,
      Function<Settings, Metalake> metalakes,
      Progress progress) {
    this.withServer = withServer;
    this.metalakes = metalakes;
    this.progress = progress;
  }

  public DryRun plan(JobFile job) {
    for (Block source : job.sources()) {
      progress.now("Describing the tables of the source " + source);
      flows.put(source.output(), source.isOurs() ? ourSource(source) : stockSource(source));
    }
    for (Block transform : job.transforms()) {
      String whyUnknown = "only the transform " + transform + " knows which columns it gives";
      flows.put(transform.output(), new Flow(List.of(), whyUnknown));
    }
    for (Block sink : job.sinks()) {
      Flow input = input(sink, job);
      progress.now("Planning " + input.tables().size() + " tables for the sink " + sink);
      if (sink.isOurs()) {
        ourSink(sink, input, job.streaming());
      } else {
        stockSink(sink, input);
      }
    }
    return new DryRun(false, outcomes, refusals, unknown, notes, failure);
  }

  private Flow ourSource(Block block) {
    Settings settings =
        withServer.apply(block.options()).only(GravitinoOptions.OF_SOURCE, "source Gravitino");
    Metalake metalake = metalakes.apply(settings);
    List<SourceTable> tables = SourceTables.resolve(metalake, settings);
    unlessStockIsMissing(() -> GravitinoSourceFactory.source(metalake, settings, tables));
    tables.forEach(table -> sourceNames.put(table.produced(), table.id().toString()));
    return new Flow(tables.stream().map(SourceTable::produced).toList(), null);
  }

  /** The stock connectors are where the job runs, and their absence here means nothing. */
  static void unlessStockIsMissing(Runnable build) {
    try {
      build.run();
    } catch (ConnectorException e) {
      if (e.code() != ErrorCode.NOT_INSTALLED) {
        throw e;
      }
    }
  }

  private Flow stockSource(Block block) {
    if (!(block.options().get("schema") instanceof Map)) {
      return new Flow(
          List.of(), "the stock source " + block + " finds its columns only when it runs");
    }
    notes.add(
        "the stock source "
            + block
            + " is taken at its schema block; it may add columns, such as a path's partitions");
    CatalogTable table = SchemaBlockReader.table(block.options(), "source " + block);
    sourceNames.put(table, block.toString());
    return new Flow(List.of(table), null);
  }

  /** Several inputs must have the same columns, so the engine plans by the first. */
  private Flow input(Block sink, JobFile job) {
    if (job.isOneChain()) {
      return requireNonNull(Iterables.getLast(flows.values()));
    }
    List<String> names = sink.inputs().isEmpty() ? List.of("") : sink.inputs();
    for (String name : names) {
      if (!flows.containsKey(name)) {
        throw new BadInput(
            "sink " + sink,
            name.isEmpty()
                ? "the sink does not name its input with source_table_name or plugin_input"
                : "no source or transform gives "
                    + name
                    + "."
                    + Suggestions.didYouMean(name, flows.keySet()));
      }
    }
    return requireNonNull(flows.get(names.get(0)));
  }

  private void ourSink(Block block, Flow input, boolean streaming) {
    Settings settings = withServer.apply(block.options());
    SinkPlan plan = new SinkPlan(metalakes.apply(settings), settings, streaming, input.tables());
    if (input.whyUnknown() != null) {
      unknown.add(
          "what becomes of "
              + settings.required(GravitinoOptions.TABLE)
              + ": "
              + input.whyUnknown());
      return;
    }
    plan.checkWritable();
    outcomes.addAll(plan.outcomes(table -> requireNonNull(sourceNames.get(table))));
    refusals.addAll(plan.otherProblems());
    notes.addAll(plan.otherNotes());
    failure = failure == null ? plan.failure() : failure;
    if (settings.has(GravitinoOptions.CUSTOM_SQL)) {
      unknown.add("what custom_sql of the sink " + block + " does; it runs before the rows move");
    }
  }

  private void stockSink(Block block, Flow input) {
    for (CatalogTable table : input.tables()) {
      outcomes.add(
          TableOutcome.intoStockSink(
              requireNonNull(sourceNames.get(table)), table, block.toString()));
    }
    unknown.add(
        "what the stock sink "
            + block
            + " does with its rows"
            + (input.whyUnknown() == null ? "" : "; and " + input.whyUnknown()));
  }
}
