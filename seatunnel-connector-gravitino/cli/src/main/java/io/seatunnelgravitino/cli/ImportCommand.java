package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.plan.DryRun;
import io.seatunnelgravitino.cli.plan.TableImport;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.plan.NamePolicy;
import io.seatunnelgravitino.plan.SchemaEvolution;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = {
      "Show the table that a schema file or a JSON Lines sample describes.",
      "With --to, create or evolve that table as the sink would."
    },
    footer = {
      "  seatunnel-gravitino import part-0001.orc",
      "  seatunnel-gravitino import orders.sql --to dwh_pg.staging.orders --dry-run",
      "  seatunnel-gravitino import clicks.jsonl --to dwh_pg.events.click --primary-key id"
    })
final class ImportCommand extends Subcommand {
  private static final String OPTION_NAMES =
      "Here the sink's column_types, primary_keys, partition_by, names and schema_evolution are"
          + " --column-type, --primary-key, --partition-by, --names and --schema-evolution.";

  @Parameters(paramLabel = "FILE", description = "The file, or - for standard input.")
  private String file = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "If the file does not show it: ${COMPLETION-CANDIDATES}.")
  private @Nullable Format format;

  @Option(names = "--to", paramLabel = "ID", description = "The table to create or evolve.")
  private @Nullable String target;

  @Option(names = "--dry-run", description = "Show what --to would do, and change nothing.")
  private boolean dryRun;

  @Option(
      names = "--column-type",
      paramLabel = "NAME=TYPE",
      description = "Give a column this Gravitino type.")
  private Map<String, String> columnTypes = new LinkedHashMap<>();

  @Option(names = "--primary-key", split = ",", paramLabel = "COLUMN", description = "The key.")
  private @Nullable List<String> primaryKey;

  @Option(
      names = "--partition-by",
      paramLabel = "FIELD",
      description = "A column, or a transform such as day(ts). May be repeated.")
  private @Nullable List<String> partitionBy;

  @Option(
      names = "--table-property",
      paramLabel = "KEY=VALUE",
      description = "A property of a new table.")
  private @Nullable Map<String, String> properties;

  @Option(names = "--names", paramLabel = "MODE", description = "keep (default) or normalize.")
  private @Nullable NamePolicy names;

  @Option(
      names = "--schema-evolution",
      paramLabel = "MODE",
      description = "additive (default), fail or ignore.")
  private @Nullable SchemaEvolution evolution;

  @Override
  int run(Session session) throws IOException {
    Map<String, Object> sink = shapeOptions();
    if (target == null && !sink.isEmpty()) {
      throw ConnectorException.badOption(
          "keys, partitioning, properties, names and evolution need --to.");
    }
    sink.put(GravitinoOptions.COLUMN_TYPES.key(), columnTypes);
    Report report = new Report();
    SchemaDocument document =
        SchemaLoader.file(session, file, format, new Settings(sink).columnTypes(), report);
    if (target == null) {
      session.print(Description.of(document.table().name(), document.table(), report.notes()));
      return ExitCode.FINE;
    }
    sink.put(GravitinoOptions.TABLE.key(), target);
    session.output().progress().now("Preparing " + target);
    TableImport tableImport =
        new TableImport(
            session.metalake(), session.withServer(sink), file.equals("-") ? "stdin" : file);
    DryRun result = tableImport.run(document, !dryRun, report);
    session.print(result);
    if (result.failure() == null) {
      return ExitCode.FINE;
    }
    session.output().remarks(List.of(OPTION_NAMES));
    return ExitCode.of(result.failure());
  }

  private Map<String, Object> shapeOptions() {
    Map<String, Object> options = new HashMap<>();
    options.put(GravitinoOptions.PRIMARY_KEYS.key(), primaryKey);
    options.put(GravitinoOptions.PARTITION_BY.key(), partitionBy);
    options.put(GravitinoOptions.TABLE_PROPERTIES.key(), properties);
    options.put(GravitinoOptions.NAMES.key(), names);
    options.put(GravitinoOptions.SCHEMA_EVOLUTION.key(), evolution);
    options.values().removeIf(Objects::isNull);
    return options;
  }
}
