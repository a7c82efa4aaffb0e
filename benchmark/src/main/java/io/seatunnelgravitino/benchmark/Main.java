package io.seatunnelgravitino.benchmark;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What benchmark.sh runs. Progress goes to standard error, and the table to standard output. */
public final class Main {
  private static final Map<String, Consumer<Bench>> CASES = new LinkedHashMap<>();

  static {
    CASES.put("postgresql", DatabaseCases::postgresql);
    CASES.put("postgresql-10m", DatabaseCases::tenMillion);
    CASES.put("mysql-to-postgresql", DatabaseCases::mysqlToPostgresql);
    CASES.put("postgresql-to-mysql", DatabaseCases::postgresqlToMysql);
    CASES.put("upsert", DatabaseCases::upsertIntoPostgresql);
    CASES.put("upsert-mysql", DatabaseCases::upsertIntoMysql);
    CASES.put("kafka", StreamCases::kafka);
    CASES.put("csv", StreamCases::csv);
    CASES.put("iceberg", LakeCases::iceberg);
    CASES.put("hive", LakeCases::hive);
    CASES.put("tables", ManyTableCases::createAndRerun);
    CASES.put("catalog", CatalogCases::fromColdJvm);
    CASES.put("convertor", ConvertorCases::run);
    CASES.put("tables-5000", ManyTableCases::tenTimesTheTables);
    CASES.put("postgresql-20m", DatabaseCases::tenTimesTheRows);
    for (Shape shape : Shape.values()) {
      CASES.put(shape.caseName(), bench -> DatabaseCases.shape(bench, shape));
    }
    CASES.put("parallelism", DatabaseCases::parallelism);
  }

  private Main() {}

  public static void main(String[] arguments) {
    List<String> names = new ArrayList<>();
    Bench bench;
    try {
      bench = parse(new ArrayDeque<>(List.of(arguments)), names);
    } catch (IllegalArgumentException e) {
      System.err.printf(
          "%s%nUsage: ./benchmark.sh [CASE...] [--runs N] [--scale F] [--against JAR]...%nCases: %s%n",
          e.getMessage(), String.join(" ", CASES.keySet()));
      System.exit(2);
      return;
    }
    boolean broken = false;
    for (String name : names) {
      try {
        requireNonNull(CASES.get(name)).accept(bench);
      } catch (RuntimeException | AssertionError e) {
        System.err.println("The case " + name + " broke off.");
        e.printStackTrace();
        broken = true;
      }
    }
    System.out.print(bench.table());
    // The servers' threads would keep the JVM alive; exiting stops the servers.
    System.exit(broken || bench.connectorFailed() ? 1 : 0);
  }

  private static Bench parse(Deque<String> words, List<String> names) {
    int runs = 3;
    double scale = 1;
    List<Path> otherJars = new ArrayList<>();
    while (!words.isEmpty()) {
      String word = words.pop();
      if (CASES.containsKey(word)) {
        names.add(word);
      } else if (word.equals("--runs") && words.peek() != null) {
        runs = Integer.parseInt(words.pop());
      } else if (word.equals("--scale") && words.peek() != null) {
        scale = Double.parseDouble(words.pop());
      } else if (word.equals("--against") && words.peek() != null) {
        otherJars.add(Path.of(words.pop()));
      } else {
        throw new IllegalArgumentException(word + " is not a case, nor an option with its value.");
      }
    }
    if (runs < 1 || !(scale > 0 && scale <= 100)) {
      throw new IllegalArgumentException("--runs is at least 1; --scale is above 0, up to 100.");
    }
    if (!otherJars.stream().allMatch(Files::isRegularFile)) {
      throw new IllegalArgumentException("Not every one of " + otherJars + " is a file.");
    }
    if (names.isEmpty()) {
      names.addAll(CASES.keySet());
    }
    if (!otherJars.isEmpty()) {
      // These two time the library, and no jar of a job.
      names.removeAll(List.of("catalog", "convertor"));
    }
    return new Bench(runs, scale, otherJars);
  }
}
