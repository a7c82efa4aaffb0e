package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.cli.plan.DryRun;
import io.seatunnelgravitino.cli.plan.JobFile;
import io.seatunnelgravitino.cli.plan.JobPlanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "plan",
    description = "Show what a job would create, alter or refuse. Nothing is changed.",
    footer = {
      "  seatunnel-gravitino plan copy-shop.conf",
      "  seatunnel-gravitino plan nightly.conf -i region=eu --strict --json"
    })
final class PlanCommand extends Subcommand {
  @Parameters(paramLabel = "JOB.conf", description = "A SeaTunnel job file.")
  private Path file = Path.of("");

  @Option(
      names = {"-i", "--variable"},
      paramLabel = "NAME=VALUE",
      description = "A variable of the job, as for seatunnel.sh.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(names = "--strict", description = "Exit with 1 if a part of the job cannot be known.")
  private boolean strict;

  @Override
  int run(Session session) throws IOException {
    JobFile job = JobFile.read(file, variables);
    DryRun run =
        new JobPlanner(session::withServer, session::metalake, session.output().progress())
            .plan(job);
    session.print(run);
    if (run.failure() != null) {
      return ExitCode.of(run.failure());
    }
    return strict && !run.unknown().isEmpty() ? ExitCode.DIFFERENCE_OR_REFUSAL : ExitCode.FINE;
  }
}
