package io.seatunnelgravitino.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The PostgreSQL and MySQL jobs of config-examples/. Other targets have theirs in their own tests.
 */
class ExamplesIT {
  private static final String ALL_ORDERS = "SELECT * FROM orders ORDER BY id";
  private static final String ORDERS =
      """
      INSERT INTO orders VALUES
        (1, 'Ada O''Neil', 1234567890.12, 'paid', '{gift,"a,b"}', '2024-11-03 05:30:00+00'),
        (2, 'Zoë', 0.1, 'new', '{}', '2024-11-03 06:30:00+00'),
        (3, 'Kenji', 25, 'sent', NULL, '2024-06-01 12:00:00.000001+00')
      """;

  @Test
  void everyExampleHasATest() {
    String tests =
        files(Build.PROJECT.resolve("e2e/src/test/java"), "IT.java").stream()
            .map(ExamplesIT::read)
            .collect(Collectors.joining());

    assertThat(files(Example.FOLDER, ".conf"))
        .isNotEmpty()
        .filteredOn(example -> !tests.contains(example.getFileName() + "\""))
        .as("examples that no test runs through Example.named")
        .isEmpty();
  }

  @Test
  void jsonFileIntoANewTable() {
    Schema staging = Suite.postgresql().missingSchema();

    Example.named("json-file-to-postgresql.conf")
        .with("pg.shop", Suite.postgresql().newSchema().sql(Example.read("data/orders.sql")))
        .with("pg.staging", staging)
        .run()
        .assertSucceeded();

    assertThat(staging.rows(ALL_ORDERS)).hasSize(3).isEqualTo(orders().rows(ALL_ORDERS));
  }

  @Test
  void tableIntoAnotherTwice() {
    Schema staging = orders();
    Schema archive = Suite.postgresql().missingSchema();
    Example example =
        Example.named("postgresql-table-to-table.conf")
            .with("pg.staging", staging)
            .with("pg.archive", archive);

    example.run().assertSucceeded();
    example.run().assertSucceeded();

    assertThat(archive.rows(ALL_ORDERS)).hasSize(3).isEqualTo(staging.rows(ALL_ORDERS));
    String columns =
        """
        SELECT column_name, udt_name, character_maximum_length, numeric_precision, numeric_scale,
          is_nullable, column_default, col_description('orders'::regclass, ordinal_position)
        FROM information_schema.columns WHERE table_schema = current_schema()
        ORDER BY ordinal_position
        """;
    assertThat(archive.rows(columns)).isEqualTo(staging.rows(columns));
  }

  @Test
  void tableThroughAStockTransformIntoAStockSink() {
    Path folder = Build.newDirectory("report");

    Example.named("postgresql-through-transform-to-file.conf")
        .with("pg.staging", orders())
        .with("/tmp", folder.toString())
        .run()
        .assertSucceeded();

    assertThat(
            files(folder.resolve("order-report"), ".json").stream()
                .flatMap(file -> read(file).lines()))
        .containsExactlyInAnyOrder(
            "{\"id\":1,\"customer\":\"ADA O'NEIL\",\"total\":1234567890.12}",
            "{\"id\":3,\"customer\":\"KENJI\",\"total\":25}");
  }

  @Test
  void postgresqlSchemaIntoMysql() {
    Schema shop = orders().sql("CREATE TABLE notes (body text); INSERT INTO notes VALUES ('🦊')");
    Schema copy = Suite.mysql().missingSchema();

    Example.named("postgresql-schema-to-mysql.conf")
        .with("pg.shop", shop)
        .with("mysql.shop_copy", copy)
        .run()
        .assertSucceeded();

    assertThat(copy.tables()).containsExactly("notes", "orders");
    assertThat(copy.rows("SELECT * FROM notes")).containsExactly("🦊");
    assertThat(
            copy.rows(
                "SELECT id, customer, total, status, json_length(tags), placed_at"
                    + " FROM orders ORDER BY id"))
        .containsExactly(
            "1|Ada O'Neil|1234567890.12|paid|2|2024-11-03 05:30:00.000000",
            "2|Zoë|0.10|new|0|2024-11-03 06:30:00.000000",
            "3|Kenji|25.00|sent|NULL|2024-06-01 12:00:00.000001");
  }

  @Test
  void mysqlSchemaIntoPostgresql() {
    Schema shop =
        Suite.mysql()
            .newSchema()
            .sql(
                """
                CREATE TABLE items (id int unsigned PRIMARY KEY, size enum('S', 'L'), seen timestamp NULL);
                INSERT INTO items VALUES (4294967295, 'L', '2024-11-03 06:30:00'), (1, NULL, NULL);
                CREATE TABLE stock (item int unsigned, shelf tinyint(1));
                INSERT INTO stock VALUES (1, 5), (1, 5);
                CREATE TABLE tmp_import (id int)
                """);
    Schema staging = Suite.postgresql().missingSchema();

    Example.named("mysql-schema-to-postgresql.conf")
        .with("mysql.shop", shop)
        .with("pg.staging", staging)
        .run()
        .assertSucceeded();

    assertThat(staging.tables()).containsExactly("items", "stock");
    assertThat(staging.rows("SELECT * FROM items ORDER BY id"))
        .containsExactly("1|NULL|NULL", "4294967295|L|2024-11-03 06:30:00+00");
    assertThat(staging.rows("SELECT * FROM stock")).containsExactly("1|5", "1|5");
  }

  private static Schema orders() {
    return Suite.postgresql().newSchema().sql(Example.read("data/orders.sql") + ORDERS);
  }

  private static String read(Path file) {
    return Unchecked.get(() -> Files.readString(file));
  }

  private static List<Path> files(Path folder, String ending) {
    try (Stream<Path> files = Unchecked.get(() -> Files.walk(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }
}
