package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.Planner;
import io.seatunnelgravitino.plan.TargetRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plans for the tests of Iceberg's and Hive's rules. */
public final class Plans {
  private static final TableId ID = new TableId("c", "s", "t");

  private final Planner planner;
  public final Report report = new Report();

  public Plans(TargetRules rules, Map<String, ?> options) {
    planner = new Planner(rules, new Settings(options).sinkPolicy());
  }

  public TableDefinition create(String... columns) {
    return create(table(columns));
  }

  public TableDefinition create(TableDefinition incoming) {
    return planner.create(ID, incoming, report).table();
  }

  public List<String> evolve(TableDefinition existing, String... columns) {
    return evolve(existing, table(columns));
  }

  public List<String> evolve(TableDefinition existing, TableDefinition incoming) {
    return planner.evolve(ID, incoming, existing, report).changes().stream()
        .map(Object::toString)
        .toList();
  }

  /** Columns of no particular database. */
  public static TableDefinition table(String... columns) {
    return Tables.definition(columns).mapColumns(column -> column.withOrigin(null, null));
  }

  /**
   * The cells of the first table below a heading of the manual, each cut to its first quoted word.
   */
  public static List<List<String>> manual(String page, String heading) throws IOException {
    return Files.readAllLines(Path.of("../../docs", page)).stream()
        .dropWhile(line -> !line.matches("#+ " + Pattern.quote(heading)))
        .dropWhile(line -> !line.startsWith("| `"))
        .takeWhile(line -> line.startsWith("| `"))
        .map(
            line ->
                Stream.of(line.substring(1).split("\\|"))
                    .map(cell -> cell.replaceAll("^[^`]*`?|`.*", ""))
                    .toList())
        .toList();
  }
}
