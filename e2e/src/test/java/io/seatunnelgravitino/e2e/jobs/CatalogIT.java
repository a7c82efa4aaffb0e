package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.catalog.exception.CatalogException;
import org.apache.seatunnel.api.table.catalog.exception.DatabaseAlreadyExistException;
import org.apache.seatunnel.api.table.catalog.exception.DatabaseNotExistException;
import org.apache.seatunnel.api.table.catalog.exception.TableAlreadyExistException;
import org.apache.seatunnel.api.table.catalog.exception.TableNotExistException;
import org.apache.seatunnel.api.table.factory.FactoryUtil;
import org.apache.seatunnel.api.table.type.BasicType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Catalog of the plain library, found as SeaTunnel finds it. */
class CatalogIT {
  private static final TableSchema PEOPLE =
      TableSchema.builder()
          .column(PhysicalColumn.of("id", BasicType.LONG_TYPE, 0L, false, null, "it's the key"))
          .column(PhysicalColumn.of("name", BasicType.STRING_TYPE, 20L, true, null, null))
          .primaryKey(PrimaryKey.of("pk", List.of("id")))
          .build();
  private static final CatalogTable TABLE =
      CatalogTable.of(
          TableIdentifier.of("any", "db", "people"), PEOPLE, Map.of(), List.of(), "People");

  private static Catalog open(Map<String, Object> options) {
    Map<String, Object> all =
        new HashMap<>(
            Map.of(
                "uri",
                Suite.gravitino().uri() + "/api/",
                "metalake",
                Suite.gravitino().metalake()));
    all.putAll(options);
    Catalog catalog =
        FactoryUtil.createOptionalCatalog(
                "lake", ReadonlyConfig.fromMap(all), CatalogIT.class.getClassLoader(), "Gravitino")
            .orElseThrow();
    catalog.open();
    return catalog;
  }

  @ParameterizedTest
  @MethodSource("io.seatunnelgravitino.e2e.jobs.Jobs#databases")
  void takesATableThroughItsWholeLife(DatabaseCatalog database) {
    Schema schema = database.missingSchema();
    TablePath path = TablePath.of(schema.name(), "people");
    try (Catalog catalog = open(Map.of("catalog", database.name()))) {
      assertThat(catalog.databaseExists(schema.name())).isFalse();
      assertThat(catalog.tableExists(path)).isFalse();
      assertThatThrownBy(() -> catalog.listTables(schema.name()))
          .isInstanceOf(DatabaseNotExistException.class);
      assertThatThrownBy(() -> catalog.createTable(path, TABLE, false))
          .isInstanceOf(DatabaseNotExistException.class);

      catalog.createDatabase(path, false);
      catalog.createDatabase(path, true);
      assertThatThrownBy(() -> catalog.createDatabase(path, false))
          .isInstanceOf(DatabaseAlreadyExistException.class);
      assertThat(catalog.listDatabases()).contains(schema.name(), catalog.getDefaultDatabase());

      assertThat(
              catalog
                  .previewAction(Catalog.ActionType.CREATE_TABLE, path, Optional.of(TABLE))
                  .toString())
          .contains(
              "create table " + schema.id("people"), "id bigint not null", "primary key (id)");
      assertThat(schema.tables()).isEmpty();
      catalog.createTable(path, TABLE, false);
      catalog.createTable(path, TABLE, true);
      assertThatThrownBy(() -> catalog.createTable(path, TABLE, false))
          .isInstanceOf(TableAlreadyExistException.class);
      assertThat(catalog.listTables(schema.name())).containsExactly("people");

      CatalogTable loaded = catalog.getTable(path);
      assertThat(loaded.getSeaTunnelRowType()).isEqualTo(TABLE.getSeaTunnelRowType());
      assertThat(loaded.getComment()).isEqualTo("People");
      assertThat(loaded.getTableSchema().getColumns())
          .extracting(Column::getComment)
          .containsExactly("it's the key", null);
      assertThat(loaded.getTableSchema().getPrimaryKey().getColumnNames()).containsExactly("id");
      assertThat(catalog.getTable(path, List.of("name")).getTableSchema().getFieldNames())
          .containsExactly("name");

      assertThat(catalog.isExistsData(path)).isFalse();
      catalog.executeSql(path, "INSERT INTO people VALUES (1, 'Ada')");
      assertThat(schema.rows("SELECT * FROM people")).containsExactly("1|Ada");
      assertThat(catalog.isExistsData(path)).isTrue();
      catalog.truncateTable(path, false);
      assertThat(schema.rows("SELECT * FROM people")).isEmpty();

      assertThatThrownBy(() -> catalog.dropDatabase(path, false))
          .isInstanceOf(CatalogException.class);
      catalog.dropTable(path, false);
      catalog.dropTable(path, true);
      catalog.truncateTable(path, true);
      assertThatThrownBy(() -> catalog.dropTable(path, false))
          .isInstanceOf(TableNotExistException.class);
      assertThatThrownBy(() -> catalog.truncateTable(path, false))
          .isInstanceOf(TableNotExistException.class);
      assertThatThrownBy(() -> catalog.getTable(path)).isInstanceOf(TableNotExistException.class);
      catalog.dropDatabase(path, false);
      catalog.dropDatabase(path, true);
      assertThatThrownBy(() -> catalog.dropDatabase(path, false))
          .isInstanceOf(DatabaseNotExistException.class);
    }
  }

  @Test
  void getsTablesByNamesAndPatternsAndReportsAllThatFail() {
    Schema schema =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE a1 (x int); CREATE TABLE a2 (x int); CREATE TABLE \"b.c\" (x int); CREATE TABLE wide (x numeric(65,30))");
    String name = schema.name();
    try (Catalog catalog = open(Map.of("catalog", Suite.postgresql().name()))) {
      Function<Map<String, Object>, List<String>> tables =
          options ->
              catalog.getTables(ReadonlyConfig.fromMap(options)).stream()
                  .map(table -> table.getTableId().getTableName())
                  .toList();

      assertThat(tables.apply(Map.of("table-names", List.of(name + ".a2", name + ".`b.c`"))))
          .containsExactly("a2", "b.c");
      assertThat(tables.apply(Map.of("database-pattern", name, "table-pattern", ".*\\.a\\d")))
          .containsExactlyInAnyOrder("a1", "a2");
      assertThatThrownBy(
              () -> tables.apply(Map.of("table-names", List.of(name + ".gone", name + ".wide"))))
          .isInstanceOf(CatalogException.class)
          .hasMessageContainingAll(
              "2 problems", schema.id("gone"), "Decimal precision must be in range")
          .hasMessageNotContaining("\tat ");
    }
  }

  @Test
  void namesAWrongOptionOrCatalog() {
    assertThatThrownBy(() -> open(Map.of("catalgo", "x")))
        .hasMessageContainingAll("GRAVITINO-01", "Did you mean catalog?");
    assertThatThrownBy(() -> open(Map.of("catalog", Suite.postgresql().name() + "x")))
        .hasMessageContainingAll("GRAVITINO-02", "Did you mean " + Suite.postgresql().name() + "?");
  }
}
