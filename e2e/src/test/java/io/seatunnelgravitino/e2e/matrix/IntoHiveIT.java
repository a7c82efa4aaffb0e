package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;

@Tag("full")
class IntoHiveIT extends CopyMatrix {
  /**
   * The names with capitals that Hive accepts. It stores them in lower case, and answers to either.
   */
  private static final List<String> CASED = List.of("MixedCase", "RowId", "fullName");

  private record Cased(HivePlace hive) implements Place {
    @Override
    public String id(String table) {
      return hive.id(table);
    }

    @Override
    public List<String> tables() {
      return hive.tables().stream().map(Cased::spelled).toList();
    }

    @Override
    public Snapshot read(String table) {
      Snapshot read = hive.read(table);
      return new Snapshot(
          read.columns().stream()
              .map(it -> new Snapshot.Column(spelled(it.name()), it.kind(), it.list()))
              .toList(),
          read.key(),
          read.rows());
    }

    private static String spelled(String name) {
      return CASED.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
    }
  }

  @Override
  protected Place newPlace() {
    return new Cased(HivePlace.missing());
  }

  @Override
  protected Engine engine() {
    return HiveCatalog.engine();
  }

  @Override
  protected Set<String> refused(Origin origin) {
    return switch (origin) {
      case POSTGRESQL ->
          Set.of(
              "date_before_era",
              "date_history",
              "date_infinite",
              "names_differ_by_case",
              "names_odd_columns",
              "names_punctuated",
              "numeric_nan",
              "price list",
              "sales.2024",
              "time_end_of_day");
      case MYSQL ->
          Set.of(
              "OddColumns",
              "date_history",
              "partial_dates",
              "sales v1.2",
              "time_beyond_day",
              "time_negative",
              "zero_dates");
    };
  }
}
