package io.seatunnelgravitino.plan;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.provider.jdbc.mysql.MysqlRules;
import io.seatunnelgravitino.provider.jdbc.postgresql.PostgresRules;
import io.seatunnelgravitino.provider.lake.hive.HiveRules;
import io.seatunnelgravitino.provider.lake.iceberg.IcebergRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The rules of each target, as a fresh server would give them. */
final class Targets {
  static final TableId ID = new TableId("c", "s", "t");
  static final TargetRules POSTGRESQL =
      new PostgresRules(Map.of("public.mood", "enum {sad,ok}"), Set.of("order"), 2, false);
  static final TargetRules MYSQL =
      new MysqlRules(Set.of("utf8mb4_0900_bin", "utf8mb4_0900_ai_ci", "latin1_swedish_ci"), true);

  private Targets() {}

  static Map<String, TargetRules> all() {
    return new TreeMap<>(
        Map.of(
            "postgresql",
            POSTGRESQL,
            "mysql",
            MYSQL,
            "general",
            new GeneralRules(),
            "iceberg",
            new IcebergRules(),
            "hive",
            new HiveRules(TypeMapping.LOSSLESS)));
  }

  static Planner planner(TargetRules rules, Map<String, ?> options) {
    return new Planner(rules, new Settings(options).sinkPolicy());
  }

  /**
   * Each column as {@code name type}, with a closing {@code !} for NOT NULL or {@code *} for the
   * key.
   */
  static TableDefinition table(String... columns) {
    List<ColumnDefinition> parsed = new ArrayList<>();
    List<String> key = new ArrayList<>();
    for (String column : columns) {
      String[] parts = column.replaceFirst("[!*]$", "").split(" ", 2);
      parsed.add(
          new ColumnDefinition(parts[0], TypeNames.parse(parts[1]))
              .withNullable(!column.matches(".*[!*]")));
      if (column.endsWith("*")) {
        key.add(parts[0]);
      }
    }
    return new TableDefinition("t", parsed)
        .withIndexes(key.isEmpty() ? List.of() : List.of(Keys.primary(key)));
  }

  static TableDefinition created(TargetRules rules, String... columns) {
    return planner(rules, Map.of()).create(ID, table(columns), new Report()).table();
  }
}
