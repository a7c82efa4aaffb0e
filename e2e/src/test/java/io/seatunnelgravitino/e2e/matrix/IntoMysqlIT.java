package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.Suite;
import java.util.Set;

class IntoMysqlIT extends CopyMatrix {
  @Override
  protected Place newPlace() {
    return new MysqlPlace(Suite.mysql().missingSchema());
  }

  @Override
  protected boolean isSameEngineAs(Origin origin) {
    return origin == Origin.MYSQL;
  }

  @Override
  protected Set<String> refused(Origin origin) {
    return switch (origin) {
      case POSTGRESQL ->
          Set.of(
              "date_before_era",
              "date_infinite",
              "float_special",
              "names_differ_by_case",
              "names_odd_columns",
              "names_punctuated",
              "numeric_nan",
              "price list",
              "sales.2024",
              "time_end_of_day");
      case MYSQL -> Set.of("OddColumns", "sales v1.2");
    };
  }
}
