package io.seatunnelgravitino.e2e.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the hard tables must keep besides their values, on each route between the databases. */
class TableShapeIT {
  private static final Map<Origin, List<String>> COMMENTS =
      Map.of(
          Origin.POSTGRESQL,
          List.of("The buyer's view; one row per item", "Shown as \"name\"; don't use \\ here"),
          Origin.MYSQL,
          List.of("The buyer's view; one row per item", "Shown as \"name\"; don't shorten"));

  static Stream<Arguments> routes() {
    return Stream.of(Origin.values())
        .flatMap(
            origin ->
                Stream.of(
                    Arguments.of(origin, Suite.postgresql()), Arguments.of(origin, Suite.mysql())));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void keepsKeysDefaultsCountersAndComments(Origin origin, DatabaseCatalog target) {
    Place from = origin.hardTables();
    Schema to = target.missingSchema();

    Suite.run(
            "tables = [\"%s\", \"%s\"]"
                .formatted(from.id("described_columns"), from.id("key_composite")),
            "table = \"%s\"".formatted(to.id("${table_name}")))
        .assertSucceeded();

    Place copy = target == Suite.mysql() ? new MysqlPlace(to) : new PostgresqlPlace(to);
    assertThat(copy.read("key_composite").key()).containsExactly("order_no", "line_no");
    to.sql("INSERT INTO described_columns (qty) VALUES (DEFAULT)");
    assertThat(to.rows("SELECT id, label, code, qty FROM described_columns ORDER BY id"))
        .containsExactly("1|first|NULL|0", "2|it's new|n/a|-1");
    assertThatThrownBy(() -> to.sql("UPDATE described_columns SET label = NULL"))
        .hasMessageContaining("label");
    assertThatThrownBy(() -> to.sql("UPDATE described_columns SET label = repeat('x', 31)"))
        .hasMessageContaining("too long");
    String path = "/catalogs/%s/schemas/%s/tables/described_columns".formatted(target, to.name());
    assertThat(Suite.gravitino().get(path).ok().findValuesAsText("comment"))
        .containsExactlyInAnyOrderElementsOf(COMMENTS.get(origin));
  }
}
