package io.seatunnelgravitino.e2e.matrix;

import java.util.Set;

class IntoIcebergIT extends CopyMatrix {
  @Override
  protected Place newPlace() {
    return IcebergPlace.missing();
  }

  @Override
  protected Set<String> refused(Origin origin) {
    return switch (origin) {
      case POSTGRESQL ->
          Set.of(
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
              "partial_dates",
              "sales v1.2",
              "time_beyond_day",
              "time_negative",
              "zero_dates");
    };
  }
}
