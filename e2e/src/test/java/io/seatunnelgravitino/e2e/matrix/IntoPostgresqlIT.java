package io.seatunnelgravitino.e2e.matrix;

import io.seatunnelgravitino.e2e.Suite;
import java.util.Set;

class IntoPostgresqlIT extends CopyMatrix {
  @Override
  protected Place newPlace() {
    return new PostgresqlPlace(Suite.postgresql().missingSchema());
  }

  @Override
  protected boolean isSameEngineAs(Origin origin) {
    return origin == Origin.POSTGRESQL;
  }

  @Override
  protected Set<String> refused(Origin origin) {
    return switch (origin) {
      case POSTGRESQL ->
          Set.of("names_odd_columns", "names_punctuated", "price list", "sales.2024");
      case MYSQL ->
          Set.of(
              "OddColumns",
              "names_long_twins",
              "partial_dates",
              "sales v1.2",
              "table_name_as_long_as_the_server_allows_xxxxxxxxxxxxxxxxxxxxxxxx",
              "text_with_nul",
              "time_beyond_day",
              "time_negative",
              "zero_dates");
    };
  }
}
