package io.seatunnelgravitino.e2e.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Example;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.matrix.HivePlace;
import org.junit.jupiter.api.Test;

/** Hive's part of the default suite. {@link HiveIT} has the rest. */
class HiveExamplesIT {
  @Test
  void mysqlIntoPartitionsAndOnToPostgresql() {
    Schema shop =
        Suite.mysql()
            .newSchema()
            .sql(
                """
        CREATE TABLE orders (id int unsigned PRIMARY KEY, placed_on date, code char(2), total decimal(12,2),
          local datetime(6), zoned timestamp(6) NULL);
        INSERT INTO orders VALUES
          (3349714808, '2024-11-03', 'a', 1.50, '2024-03-10 02:30:00.000001', '2024-11-03 05:30:00'),
          (2, NULL, 'bc', NULL, NULL, '2024-11-03 06:30:00.000001')""");
    HivePlace hive = HivePlace.missing();
    Schema staging = Suite.postgresql().missingSchema();

    run(
        Example.named("mysql-to-hive.conf")
            .with("mysql.shop", shop)
            .with("hive.warehouse.", hive.id("")));
    run(
        Example.named("hive-to-postgresql.conf")
            .with("hive.warehouse.", hive.id(""))
            .with("pg.staging", staging));

    assertThat(hive.columns("orders"))
        .containsExactly(
            "id bigint",
            "code char(6)",
            "total decimal(12,2)",
            "local timestamp",
            "zoned string",
            "placed_on date");
    assertThat(hive.rows("orders"))
        .containsExactly(
            "2|bc|NULL|NULL|2024-11-03T06:30:00.000001Z|NULL",
            "3349714808|a|1.5|2024-03-10T02:30:00.000001|2024-11-03T05:30:00Z|2024-11-03");
    assertThat(staging.rows("SELECT * FROM orders ORDER BY id"))
        .containsExactly("2|NULL|NULL", "3349714808|2024-11-03|1.50");
  }

  @Test
  void anEngineWithoutHivesJarsIsToldWhichToAdd() {
    HivePlace hive = HivePlace.missing();

    assertThat(
            Suite.copy(LakeJobs.postgresql(LakeJobs.TWO_ROWS).id("t"), hive.id("t")).assertFailed())
        .contains("GRAVITINO-12", "hive-exec-3.1.3.jar");
    assertThat(hive.tables()).isEmpty();
  }

  private static void run(Example example) {
    HiveCatalog.engine().run(example.text()).assertSucceeded();
  }
}
