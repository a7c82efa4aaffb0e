package io.seatunnelgravitino.cli;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.output.Output;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.error.ConnectorException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. Its subcommands do the work; this turns their failures into exit codes. */
@Command(
    name = "seatunnel-gravitino",
    description = "See what a SeaTunnel job will do, and move schemas in and out of Gravitino.",
    subcommands = {
      ListCommand.class,
      DescribeCommand.class,
      PlanCommand.class,
      DiffCommand.class,
      ExportCommand.class,
      ImportCommand.class,
      CommandLine.HelpCommand.class
    },
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:Fine", "1:A difference or a refusal", "2:Wrong use", "3:Server trouble"},
    footerHeading = "%nExamples:%n",
    footer = {
      "  export GRAVITINO_URI=http://localhost:8090 GRAVITINO_METALAKE=acme",
      "  seatunnel-gravitino describe shop_mysql.shop.orders",
      "  seatunnel-gravitino plan copy-shop.conf",
      "  seatunnel-gravitino help import"
    })
public final class Main {
  @Mixin final Session session;

  private Main(Session session) {
    this.session = session;
  }

  public static void main(String[] args) {
    // The libraries' logs are for jobs; here all that matters is in the result or the error.
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
    System.exit(run(args, new FileOutputStream(FileDescriptor.out), System.err));
  }

  static int run(String[] args, OutputStream out, OutputStream err) {
    try (Session session = new Session(new Output(out, err))) {
      int exitCode =
          new CommandLine(new Main(session))
              .setOut(session.output().out())
              .setErr(session.output().err())
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .registerConverter(Format.class, Main::format)
              .setParameterExceptionHandler((e, given) -> wrongUse(e, session))
              .setExecutionExceptionHandler((e, command, parsed) -> failure(e, session))
              .execute(args);
      if (session.output().out().checkError()) {
        session.output().error("the output could not be written");
        return ExitCode.WRONG_USE;
      }
      return exitCode;
    }
  }

  private static Format format(String name) {
    return Arrays.stream(Format.values())
        .filter(format -> format.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandLine.TypeConversionException(
                    name + " is none of " + List.of(Format.values())));
  }

  private static int wrongUse(ParameterException e, Session session) {
    CommandLine command = e.getCommandLine();
    if (command.getParseResult() != null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(command.getErr());
      return ExitCode.WRONG_USE;
    }
    session.fail(null, String.valueOf(e.getMessage()), e);
    CommandLine.UnmatchedArgumentException.printSuggestions(e, command.getErr());
    command.getErr().println("Try " + command.getCommandSpec().qualifiedName() + " --help");
    return ExitCode.WRONG_USE;
  }

  private static int failure(Throwable e, Session session) {
    if (e instanceof ConnectorException known) {
      session.fail(known.code().getCode(), known.getMessage(), e);
      return ExitCode.of(known.code());
    }
    if (e instanceof BadInput || e instanceof InvalidPathException) {
      session.fail(null, String.valueOf(e.getMessage()), e);
      return ExitCode.WRONG_USE;
    }
    session.fail(null, "unexpected failure: " + e + " (--stacktrace shows where)", e);
    return ExitCode.SERVER_TROUBLE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "seatunnel-gravitino " + Main.class.getPackage().getImplementationVersion()
      };
    }
  }
}
