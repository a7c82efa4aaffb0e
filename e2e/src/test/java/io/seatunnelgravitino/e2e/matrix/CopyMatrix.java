package io.seatunnelgravitino.e2e.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.matrix.Outcome.Verdict;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Copies tables from PostgreSQL and from MySQL into one target. Each target has a subclass. */
public abstract class CopyMatrix {
  private static final int JOBS_AT_ONCE = 4;

  /** A schema of the target that does not exist yet. */
  protected abstract Place newPlace();

  /** The hard tables that this target refuses with default settings. */
  protected abstract Set<String> refused(Origin origin);

  protected boolean isSameEngineAs(Origin origin) {
    return false;
  }

  protected Engine engine() {
    return Suite.engine();
  }

  @ParameterizedTest
  @EnumSource(Origin.class)
  void hardTablesArriveExactInOneJob(Origin origin) {
    copyInOneJob(origin.hardTables(), refused(origin), "env { parallelism = 2 }\n");
  }

  @ParameterizedTest
  @EnumSource(Origin.class)
  void twoOfTheRefusalsGiveAWayOut(Origin origin) {
    TreeSet<String> refused = new TreeSet<>(refused(origin));

    assertThat(tryEach(origin.hardTables(), List.of(refused.first(), refused.last())))
        .allMatch(outcome -> outcome.verdict() == Verdict.REFUSED);
  }

  @ParameterizedTest
  @EnumSource(Origin.class)
  @Tag("full")
  void eachHardTableIsExactOrRefusedWithAWayOut(Origin origin) {
    List<Outcome> outcomes = tryEach(origin.hardTables(), origin.hardTables().tables());
    Map<Verdict, List<String>> tables = new TreeMap<>();
    for (Verdict verdict : Verdict.values()) {
      tables.put(
          verdict,
          outcomes.stream().filter(it -> it.verdict() == verdict).map(Outcome::table).toList());
    }

    System.out.printf("Hard tables, %s from %s:", getClass().getSimpleName(), origin);
    tables.forEach((verdict, names) -> System.out.printf(" %s %d", verdict, names.size()));
    System.out.println();
    outcomes.stream()
        .filter(outcome -> outcome.verdict() != Verdict.EXACT)
        .forEach(outcome -> System.out.println("  " + outcome));

    assertThat(tables.get(Verdict.SILENTLY_WRONG)).as("silently wrong").isEmpty();
    assertThat(tables.get(Verdict.FAILED)).as("failed with no way out").isEmpty();
    assertThat(100.0 * tables.get(Verdict.EXACT).size() / outcomes.size())
        .as("percent exact")
        .isGreaterThanOrEqualTo(isSameEngineAs(origin) ? 80 : 70);
    assertThat(tables.get(Verdict.REFUSED)).containsExactlyInAnyOrderElementsOf(refused(origin));
  }

  @ParameterizedTest
  @EnumSource(Origin.class)
  @Tag("full")
  @EnabledIfEnvironmentVariable(named = Origin.SAMPLES, matches = ".+")
  void sampleDatabaseArrivesExactInOneJob(Origin origin) {
    List<Snapshot> copied = copyInOneJob(origin.sample(), Set.of(), "");

    System.out.printf(
        "Sample database, %s from %s: %d tables, %d rows, %d values, all equal%n",
        getClass().getSimpleName(),
        origin,
        copied.size(),
        copied.stream().mapToInt(table -> table.rows().size()).sum(),
        copied.stream().mapToInt(table -> table.rows().size() * table.columns().size()).sum());
  }

  private List<Snapshot> copyInOneJob(Place from, Set<String> excluded, String env) {
    Place to = newPlace();
    String exclude =
        excluded.stream()
            .map(table -> "\"" + from.id("`" + table + "`") + "\"")
            .collect(Collectors.joining(", "));
    String job =
        Suite.job(
            "tables = [\"%s\"]\nexclude = [%s]".formatted(from.id("*"), exclude),
            "table = \"%s\"".formatted(to.id("${table_name}")));

    engine().run(env + job).assertSucceeded();

    List<String> tables = from.tables().stream().filter(it -> !excluded.contains(it)).toList();
    assertThat(to.tables()).isNotEmpty().containsExactlyInAnyOrderElementsOf(tables);
    List<Snapshot> originals = new ArrayList<>();
    Map<String, String> differences = new TreeMap<>();
    for (String table : tables) {
      Snapshot original = from.read(table);
      originals.add(original);
      original.differenceTo(to.read(table), true).ifPresent(text -> differences.put(table, text));
    }
    assertThat(differences).isEmpty();
    return originals;
  }

  private List<Outcome> tryEach(Place from, List<String> tables) {
    ExecutorService pool = Executors.newFixedThreadPool(JOBS_AT_ONCE);
    try {
      List<Future<Outcome>> trials =
          tables.stream()
              .map(
                  table ->
                      pool.submit(() -> new Trial(engine(), from, table, this::newPlace).run()))
              .toList();
      return trials.stream().map(trial -> Unchecked.get(trial::get)).toList();
    } finally {
      pool.shutdownNow();
    }
  }
}
