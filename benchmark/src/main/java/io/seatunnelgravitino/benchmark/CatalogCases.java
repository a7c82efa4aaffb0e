package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Programs that ask Gravitino for tables from a cold JVM. */
final class CatalogCases {
  private static final Path TARGET = Build.PROJECT.resolve("benchmark/target");

  private CatalogCases() {}

  static void fromColdJvm(Bench bench) {
    ManyTables tables = ManyTables.create(bench.scaled(ManyTables.USUAL_COUNT));
    String schema = tables.schema().name();
    String server = Suite.gravitino().uri().toString();
    int count = tables.names().size();

    // Untimed: it finds out which requests the Catalog sends, and warms the server for both sides.
    List<String> paths;
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      catalog(gateway.uri().toString(), count, schema);
      paths = gateway.requests().stream().map(line -> line.substring("GET ".length())).toList();
    }
    bench.compare(
        "`Catalog.getTables`, " + tables.work() + ", cold JVM",
        () -> catalog(server, count, schema),
        new Baseline(
            "Bare keep-alive loop of the same " + paths.size() + " requests",
            Target.within(1.2),
            () -> bare(server, paths)));
  }

  private static Measurement catalog(String server, int tables, String schema) {
    List<String> arguments =
        List.of(server, Suite.gravitino().metalake(), Suite.postgresql().name(), schema);
    return run(CatalogProgram.class, libraryPath(), arguments, tables * ManyTables.COLUMNS);
  }

  private static String libraryPath() {
    return File.pathSeparator
        + Unchecked.get(() -> Files.readString(TARGET.resolve("library-class-path.txt")));
  }

  private static Measurement bare(String server, List<String> paths) {
    return run(BareProgram.class, "", paths.stream().map(server::concat).toList(), paths.size());
  }

  /** Each program prints a count as its last line. */
  private static Measurement run(
      Class<?> main, String moreClassPath, List<String> arguments, int expected) {
    List<String> command =
        new ArrayList<>(List.of("-cp", TARGET.resolve("classes") + moreClassPath, main.getName()));
    command.addAll(arguments);
    TimedProcess process = TimedProcess.java(command, Map.of());
    List<String> lines = Unchecked.get(() -> Files.readAllLines(process.output()));
    NoResult.unlessEqual(String.valueOf(expected), lines.get(lines.size() - 1));
    return process.measurement();
  }
}
