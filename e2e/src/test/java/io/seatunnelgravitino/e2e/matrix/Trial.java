package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.matrix.Outcome.Verdict;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copies one table. After a refusal it does what the message says, as a user would. */
final class Trial {
  private static final Pattern OUR_ERROR = Pattern.compile("GRAVITINO-\\d\\d.*(\\n  - .*)*");
  private static final Pattern COLUMN_TYPES = Pattern.compile("column_types \\{[^}]+}");
  private static final String NORMALIZE = "names = normalize";

  private final Engine engine;
  private final Place from;
  private final String table;
  private final Supplier<Place> targets;
  private final Snapshot original;
  private final Set<String> sourceOptions = new LinkedHashSet<>();
  private final Set<String> sinkOptions = new LinkedHashSet<>();

  Trial(Engine engine, Place from, String table, Supplier<Place> targets) {
    this.engine = engine;
    this.from = from;
    this.table = table;
    this.targets = targets;
    this.original = from.read(table);
  }

  Outcome run() {
    while (true) {
      Place to = targets.get();
      JobResult result = engine.run(job(to));
      if (result.succeeded()) {
        return judgeCopy(to);
      }
      Optional<String> stray =
          to.tables().stream().findFirst().map(to::read).flatMap(original::strayRowIn);
      if (stray.isPresent()) {
        return new Outcome(table, Verdict.SILENTLY_WRONG, "before it failed, it " + stray.get());
      }
      String error = result.assertFailed();
      Matcher refusal = OUR_ERROR.matcher(error);
      if (!refusal.find() || !refusal.group().contains(table) || !takeAdvice(refusal.group())) {
        return new Outcome(table, Verdict.FAILED, wayOut() + " " + error);
      }
    }
  }

  private String job(Place to) {
    return Suite.job(
        "table = \"%s\"\n%s"
            .formatted(from.id("`" + table + "`"), String.join("\n", sourceOptions)),
        "table = \"%s\"\n%s".formatted(to.id("${table_name}"), String.join("\n", sinkOptions)));
  }

  private Outcome judgeCopy(Place to) {
    boolean sameNames = !sinkOptions.contains(NORMALIZE);
    List<String> made = to.tables();
    Optional<String> difference =
        made.size() != 1 || (sameNames && !made.contains(table))
            ? Optional.of("the target has the tables " + made)
            : original.differenceTo(to.read(made.get(0)), sameNames);
    return difference
        .map(text -> new Outcome(table, Verdict.SILENTLY_WRONG, wayOut() + " " + text))
        .orElse(new Outcome(table, wayOut().isEmpty() ? Verdict.EXACT : Verdict.REFUSED, wayOut()));
  }

  /** Returns false if the message has no advice that is new. */
  private boolean takeAdvice(String message) {
    boolean changed = message.contains(NORMALIZE) && sinkOptions.add(NORMALIZE);
    for (String line : message.split("\n")) {
      Matcher advice = COLUMN_TYPES.matcher(line);
      if (advice.find()) {
        changed |=
            (line.contains("} on the sink") ? sinkOptions : sourceOptions).add(advice.group());
      }
    }
    return changed;
  }

  private String wayOut() {
    return Stream.concat(sourceOptions.stream(), sinkOptions.stream())
        .collect(Collectors.joining(", "));
  }
}
