package io.seatunnelgravitino.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.output.Result;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write a table's schema in another format, and list what that does not carry.",
    footer = {
      "  seatunnel-gravitino export dwh_pg.events.click --format seatunnel",
      "  seatunnel-gravitino export dwh_pg.events.click --format orc --output click.orc",
      "  seatunnel-gravitino export clicks.arrow --format spark-sql"
    })
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "ID", description = "A table id, or a schema file to convert.")
  private String operand = "";

  @Option(
      names = "--format",
      required = true,
      paramLabel = "FORMAT",
      description = "seatunnel, gravitino, iceberg, orc, arrow or spark-sql.")
  private Format format = Format.GRAVITINO;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write; else standard output.")
  private @Nullable Path file;

  @Mixin private final SchemaLoader loader = new SchemaLoader();

  /** The content is there if it went to no file: as text, or in Base64 for ORC and Arrow. */
  record Exported(
      String format, @Nullable String output, @Nullable String content, List<String> notCarried) {}

  @Override
  int run(Session session) throws IOException {
    if (format.isBinary() && file == null && !session.wantsJson() && System.console() != null) {
      throw new BadInput(format, "this format is binary; name a file with --output");
    }
    Report report = new Report();
    TableDefinition table = loader.load(session, operand, null, report).table();
    table.leftBehind().forEach(part -> report.note(table.name(), part));
    if (!table.properties().isEmpty()) {
      report.note(table.name(), "the table's properties");
    }
    byte[] content = format.write(table.withProperties(Map.of()), report);
    if (file != null) {
      write(file, content);
    }
    if (session.wantsJson()) {
      String text =
          format.isBinary()
              ? Base64.getEncoder().encodeToString(content)
              : new String(content, UTF_8);
      session
          .output()
          .json(
              new Exported(
                  format.toString(),
                  Objects.toString(file, null),
                  file == null ? text : null,
                  report.notes()));
    } else {
      if (file == null) {
        session.output().raw(content);
      }
      session.output().remarks(Result.section("Changed or not carried", report.notes()));
    }
    return ExitCode.FINE;
  }

  private static void write(Path file, byte[] content) {
    try {
      Files.write(file, content);
    } catch (IOException e) {
      throw new BadInput(file, "cannot be written: " + e.getClass().getSimpleName(), e);
    }
  }
}
