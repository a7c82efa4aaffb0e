package io.seatunnelgravitino.e2e.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gravitino;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Names;
import java.nio.file.Path;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.apache.seatunnel.api.table.factory.FactoryUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A provider that has no rules of its own: Gravitino's generic lakehouse catalog. */
class OtherProviderIT {
  private static final String TABLE =
      "CREATE TABLE t (id bigint NOT NULL, name varchar(20), doc jsonb); INSERT INTO t VALUES (1, 'Ada', '[]')";

  private final String schema = Names.unique("s");
  private final Path folder = Build.newDirectory("other");

  @BeforeAll
  static void register() {
    String catalog =
        """
        {"name": "generic", "type": "relational", "provider": "lakehouse-generic", "properties": {"location": "file://%s"}}""";
    Gravitino.Answer answer =
        Suite.gravitino()
            .call("POST", "/catalogs", catalog.formatted(Build.newDirectory("generic")));
    assumeTrue(
        answer.status() == 200 || !Suite.gravitino().isReal(),
        "this server was built without the provider");
    answer.ok();
  }

  private Catalog open(String catalog) {
    Map<String, Object> options =
        Map.of(
            "uri",
            Suite.gravitino().uri().toString(),
            "metalake",
            Suite.gravitino().metalake(),
            "catalog",
            catalog);
    Catalog opened =
        FactoryUtil.createOptionalCatalog(
                catalog, ReadonlyConfig.fromMap(options), getClass().getClassLoader(), "Gravitino")
            .orElseThrow();
    opened.open();
    return opened;
  }

  private String sink(String more) {
    return """
        table = "generic.%s.t"
        table_properties { format = delta, external = true, location = "file://%s" }
        %s"""
        .formatted(schema, folder, more);
  }

  @Test
  void theJobMakesTheTableAndAStockConnectorMovesTheRows() {
    Schema from = LakeJobs.postgresql(TABLE);
    String source = "table = \"" + from.id("t") + "\"";
    String rows = "connector = LocalFile, format = json, options { path = \"" + folder + "\" }";

    assertThat(Suite.run(source, sink("")).assertFailed())
        .contains("lakehouse-generic", "connector = ");
    assertThat(Suite.gravitino().get("/catalogs/generic/schemas/" + schema).status())
        .isEqualTo(404);

    Suite.run(source, sink(rows)).assertSucceeded();

    JsonNode columns =
        Suite.gravitino()
            .get("/catalogs/generic/schemas/" + schema + "/tables/t")
            .ok()
            .at("/table/columns");
    assertThat(columns.findValuesAsText("type")).containsExactly("long", "varchar(20)", "string");

    Schema back = Suite.postgresql().missingSchema();
    String generic = "table = \"generic." + schema + ".t\"\n";
    String target = "table = \"" + back.id("t") + "\"";
    assertThat(Suite.run(generic, target).assertFailed())
        .contains("lakehouse-generic", "connector = ");
    Suite.run(generic + rows, target).assertSucceeded();
    assertThat(back.rows("SELECT * FROM t")).containsExactly("1|Ada|[]");
  }

  /** With the plain library: no stock connector and no Hive client is at hand. */
  @ParameterizedTest
  @ValueSource(strings = {"generic", IcebergCatalog.NAME, HiveCatalog.NAME})
  void theCatalogMakesListsLoadsAndDropsTables(String name) {
    IcebergCatalog.get();
    HiveCatalog.register();
    assumeTrue(
        !name.equals("generic") || !Suite.gravitino().isReal(),
        "a real one wants table properties");
    TablePath path = TablePath.of(schema, "t");
    try (Catalog postgresql = open("pg");
        Catalog catalog = open(name)) {
      CatalogTable table =
          postgresql.getTable(TablePath.of(LakeJobs.postgresql(TABLE).name(), "t"));

      catalog.createDatabase(path, false);
      catalog.createTable(path, table, false);

      assertThat(catalog.listTables(schema)).containsExactly("t");
      assertThat(catalog.getTable(path).getSeaTunnelRowType())
          .isEqualTo(table.getSeaTunnelRowType());
      catalog.dropTable(path, false);
      assertThat(catalog.tableExists(path)).isFalse();
    }
  }
}
