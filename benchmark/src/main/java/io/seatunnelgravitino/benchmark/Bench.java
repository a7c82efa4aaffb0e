package io.seatunnelgravitino.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs contenders in turn and keeps the table of their results. */
final class Bench {
  private final int runs;
  private final double scale;
  private final List<Path> otherJars;
  private final List<String> lines = new ArrayList<>();
  private boolean connectorFailed;

  /** Another way to do the work. Each call of {@code run} sets up, times and checks one run. */
  record Baseline(String name, Target target, Supplier<Measurement> run) {}

  /**
   * @param otherJars other builds of the connector, which take the place of the usual baselines
   */
  Bench(int runs, double scale, List<Path> otherJars) {
    this.otherJars = otherJars;
    this.runs = runs;
    this.scale = scale;
  }

  /** A number of rows or tables at the chosen scale. */
  int scaled(int usual) {
    return (int) Math.max(1, Math.round(usual * scale));
  }

  static String count(int number, String things) {
    return String.format(Locale.ROOT, "%,d %s", number, things);
  }

  /** Takes turns, so that a slow spell of the machine falls on every side alike. */
  void compare(String work, Supplier<Measurement> connector, Baseline... usual) {
    Baseline[] baselines =
        otherJars.isEmpty() ? usual : otherBuilds(connector).toArray(Baseline[]::new);
    Series ours = new Series();
    List<Series> theirs = Stream.generate(Series::new).limit(baselines.length).toList();
    // Untimed: whoever goes first fills the caches of the databases and of Gravitino.
    new Series().attempt(work + ", warm-up", connector);
    for (int run = 0; run < runs; run++) {
      ours.attempt(work + ", connector", connector);
      for (int i = 0; i < baselines.length; i++) {
        theirs.get(i).attempt(work + ", " + baselines[i].name(), baselines[i].run());
      }
    }
    connectorFailed |= ours.failed();
    for (int i = 0; i < baselines.length; i++) {
      addLine(work, ours, baselines[i], theirs.get(i));
    }
  }

  private Stream<Baseline> otherBuilds(Supplier<Measurement> connector) {
    return otherJars.stream()
        .map(
            jar ->
                new Baseline(
                    String.valueOf(jar.getFileName()),
                    Target.within(1.1),
                    () -> TimedJar.with(jar, connector)));
  }

  private void addLine(String work, Series ours, Baseline baseline, Series theirs) {
    String ratio = "";
    String met = ours.failed() ? "**no**" : "";
    if (!ours.failed() && !theirs.failed()) {
      double speedup = theirs.seconds() / ours.seconds();
      ratio =
          speedup >= 1
              ? String.format(Locale.ROOT, "%.2fx faster", speedup)
              : String.format(Locale.ROOT, "%.2fx slower", 1 / speedup);
      met = baseline.target().verdict(speedup);
    }
    lines.add(
        String.join(
            " | ",
            work,
            String.valueOf(runs),
            ours.toString(),
            baseline.name(),
            theirs.toString(),
            ratio,
            baseline.target().text(),
            met));
  }

  /** Whether a run of the connector failed or gave wrong rows. A missed target is no failure. */
  boolean connectorFailed() {
    return connectorFailed;
  }

  String table() {
    if (lines.isEmpty()) {
      return "";
    }
    return """
           | Work | Runs | Connector | Baseline | Baseline's result | Connector is | Target | Met |
           |---|---|---|---|---|---|---|---|
           """
        + lines.stream().map(line -> "| " + line + " |\n").collect(Collectors.joining());
  }
}
