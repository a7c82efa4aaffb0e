package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link ConvertorJmh}. Each run is one JMH fork. */
final class ConvertorCases {
  private static final TimeValue ITERATION = TimeValue.milliseconds(250);

  private ConvertorCases() {}

  static void run(Bench bench) {
    compare(bench, "20 columns", 20, 0);
    compare(bench, "1,500 columns", 1500, 0);
    compare(bench, "structs 15 deep", 1, 15);
    compare(bench, "structs 150 deep", 1, 150);
  }

  private static void compare(Bench bench, String what, int columns, int depth) {
    bench.compare(
        "Bytes to `CatalogTable`, " + what,
        () -> fork(bench, "toCatalogTable", columns, depth),
        new Baseline(
            "Jackson's `readTree`", Target.NONE, () -> fork(bench, "readTree", columns, depth)));
  }

  private static Measurement fork(Bench bench, String method, int columns, int depth) {
    Runner runner =
        new Runner(
            new OptionsBuilder()
                .include(ConvertorJmh.class.getSimpleName() + "." + method)
                .param("columns", String.valueOf(columns))
                .param("depth", String.valueOf(depth))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.SECONDS)
                .warmupIterations(bench.scaled(10))
                .warmupTime(ITERATION)
                .measurementIterations(bench.scaled(4))
                .measurementTime(ITERATION)
                .forks(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build());
    RunResult result = Unchecked.get(runner::runSingle);
    return new Measurement(result.getPrimaryResult().getScore(), 0);
  }
}
