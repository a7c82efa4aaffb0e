package io.seatunnelgravitino.cli;

import com.google.common.collect.Iterables;
import io.seatunnelgravitino.cli.diff.SchemaDiff;
import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.iceberg.OrcProjection;
import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.cli.output.TextTable;
import io.seatunnelgravitino.cli.schema.Aspect;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.FieldPath;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.error.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = {
      "Show the changes from A to B, each marked safe or breaking.",
      "A change is safe if every row that suited A suits B."
    },
    footer = {
      "  seatunnel-gravitino diff shop_mysql.shop.orders dwh_pg.staging.orders",
      "  seatunnel-gravitino diff contract.sql dwh_pg.staging.orders --allow-safe",
      "  seatunnel-gravitino diff part-0001.orc v7.metadata.json"
    })
final class DiffCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "A", description = "A table id or a schema file: the old.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "B", description = "A table id or a schema file: the new.")
  private String after = "";

  @Option(
      names = "--format",
      split = ",",
      paramLabel = "FORMAT",
      description = "The format of the files, or of each in turn: ${COMPLETION-CANDIDATES}.")
  private List<Format> formats = new ArrayList<>();

  @Option(names = "--allow-safe", description = "Exit with 0 if every change is safe.")
  private boolean allowSafe;

  @Mixin private final SchemaLoader loader = new SchemaLoader();

  record Row(@Nullable List<String> path, String change, boolean breaking) {}

  record Differences(
      String matchedBy, List<Row> changes, List<OrcProjection.Feed> feeds, List<String> notes)
      implements Result {
    @Override
    public List<String> lines() {
      TextTable table = new TextTable("VERDICT", "COLUMN", "CHANGE");
      for (Row row : changes) {
        table.row(
            row.breaking() ? "breaking" : "safe",
            row.path() == null ? null : new FieldPath(row.path()),
            row.change());
      }
      List<String> lines = new ArrayList<>(changes.isEmpty() ? List.of() : table.lines());
      long breaking = changes.stream().filter(Row::breaking).count();
      lines.add(
          (changes.isEmpty()
                  ? "No differences"
                  : (changes.size() - breaking) + " safe, " + breaking + " breaking")
              + "; columns matched by "
              + matchedBy
              + ".");
      if (!feeds.isEmpty()) {
        TextTable projection = new TextTable("TABLE COLUMN", "FILE COLUMN", "HOW");
        feeds.forEach(feed -> projection.row(feed.tableColumn(), feed.fileColumn(), feed.how()));
        lines.add("");
        lines.addAll(projection.lines());
      }
      lines.addAll(Result.section("Notes", notes));
      return lines;
    }
  }

  @Override
  int run(Session session) throws IOException {
    if (formats.size() > 2) {
      throw new BadInput("--format", "takes one format, or one for A and one for B");
    }
    Report report = new Report();
    SchemaDocument old = loader.load(session, before, Iterables.getFirst(formats, null), report);
    SchemaDocument now = loader.load(session, after, Iterables.getLast(formats, null), report);
    SchemaDiff diff = SchemaDiff.between(old, now);
    List<String> notes = report.notes();
    if (!diff.matchesById() && (old.iceberg() != null || now.iceberg() != null)) {
      notes.add(
          "without real field IDs on both sides (Gravitino exposes none), a rename shows as a drop and an add");
    }
    if (!diff.notCompared().isEmpty()) {
      notes.add(
          "not compared, as only one side can state it: "
              + diff.notCompared().stream()
                  .map(Aspect::toString)
                  .collect(Collectors.joining(", ")));
    }
    List<Row> rows =
        diff.changes().stream()
            .map(
                c ->
                    new Row(
                        c.path().depth() == 0 ? null : c.path().names(), c.text(), c.breaking()))
            .toList();
    session.print(
        new Differences(diff.matchesById() ? "field ID" : "name", rows, diff.feeds(), notes));
    boolean differs = rows.stream().anyMatch(row -> row.breaking() || !allowSafe);
    return differs ? ExitCode.DIFFERENCE_OR_REFUSAL : ExitCode.FINE;
  }
}
