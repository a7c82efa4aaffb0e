package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Login;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import io.seatunnelgravitino.e2e.lake.IcebergCatalog;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** The usual table from PostgreSQL into a lake. */
final class LakeCases {
  private static final String STOCK = "Stock connectors at their best";
  private static final String HIVE_SCHEMAS = "/catalogs/" + HiveCatalog.NAME + "/schemas";
  private static final String HIVE_TABLE =
      """
      {"name": "t", "properties": {"format": "PARQUET"}, "columns": [
        {"name": "id", "type": "long"}, {"name": "customer", "type": "integer"},
        {"name": "name", "type": "string"}, {"name": "amount", "type": "decimal(12,2)"},
        {"name": "placed_at", "type": "timestamp"}, {"name": "note", "type": "string"}]}
      """;

  private LakeCases() {}

  static void iceberg(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Schema orders = Orders.inPostgresql(rows);
    String expected = Orders.digest(orders);
    JdbcCatalog catalog = IcebergCatalog.get();
    Login login = ((Postgresql) orders.catalog().database()).login();
    Map<String, String> properties =
        Map.of(
            "catalog-impl",
            JdbcCatalog.class.getName(),
            "uri",
            catalogProperty(IcebergCatalog.NAME, "uri"),
            "warehouse",
            catalogProperty(IcebergCatalog.NAME, "warehouse"),
            "jdbc.user",
            login.user(),
            "jdbc.password",
            login.password());
    String stockSink =
        "Iceberg { catalog_name = \"%s\", table = t, iceberg.catalog.config { %s }"
            .formatted(catalog.name(), Hocon.settings(properties));
    bench.compare(
        Bench.count(rows, "rows") + ", PostgreSQL to a new Iceberg table",
        () ->
            intoIceberg(
                expected,
                namespace ->
                    LocalJob.connectorCopy(
                        orders.id(Databases.TABLE), IcebergCatalog.NAME + "." + namespace + ".t")),
        new Baseline(
            STOCK,
            Target.NO_SLOWER,
            () ->
                intoIceberg(
                    expected,
                    namespace -> stock(orders, stockSink + ", namespace = " + namespace + " }"))));
    Databases.drop(orders);
  }

  /** The stock sink is given its table, in Parquet: its ORC writer makes a batch of every row. */
  static void hive(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Schema orders = Orders.inPostgresql(rows);
    String expected = Orders.digest(orders);
    HiveCatalog.register();
    SeaTunnelHome home =
        SeaTunnelHome.assemble(
                SeaTunnelHome.OLDEST, SeaTunnelHome.DRIVERS, HiveCatalog.NAME, "stock-hive")
            .install();
    // It takes a table on local disk for one on HDFS, unless the old name of fs.defaultFS is set.
    String stockSink =
        """
        Hive { metastore_uri = "%s", hive.hadoop.conf { "fs.default.name" = "file:///" }
          parquet_avro_write_timestamp_as_int96 = true, compress_codec = snappy\
        """
            .formatted(catalogProperty(HiveCatalog.NAME, "metastore.uris"));
    bench.compare(
        Bench.count(rows, "rows") + ", PostgreSQL to a new Hive table",
        () ->
            intoHive(
                home,
                expected,
                schema -> LocalJob.connectorCopy(orders.id(Databases.TABLE), hiveId(schema))),
        new Baseline(
            STOCK,
            Target.NO_SLOWER,
            () ->
                intoHive(
                    home,
                    expected,
                    schema -> {
                      Suite.gravitino()
                          .call("POST", HIVE_SCHEMAS + "/" + schema + "/tables", HIVE_TABLE)
                          .ok();
                      return stock(orders, stockSink + ", table_name = \"" + schema + ".t\" }");
                    })));
    Databases.drop(orders);
  }

  private static String hiveId(String schema) {
    return HiveCatalog.NAME + "." + schema + ".t";
  }

  /** With no Hive server to ask, the connector copies the rows back for their digest. */
  private static Measurement intoHive(
      SeaTunnelHome home, String expected, Function<String, LocalJob> job) {
    String schema = Names.unique("lake");
    Suite.gravitino().call("POST", HIVE_SCHEMAS, "{\"name\": \"" + schema + "\"}").ok();
    Measurement measurement = job.apply(schema).run(home);
    return Databases.checked(
        Suite.postgresql().newSchema(),
        back -> {
          LocalJob.connectorCopy(hiveId(schema), back.id(Databases.TABLE)).run(home);
          return measurement;
        },
        Orders::digest,
        expected);
  }

  private static String catalogProperty(String catalog, String key) {
    return Suite.gravitino()
        .get("/catalogs/" + catalog)
        .ok()
        .at("/catalog/properties")
        .path(key)
        .asText();
  }

  /** Read by a query, the rows have no key, which would make the stock sink track each one. */
  private static LocalJob stock(Schema orders, String sink) {
    String reading =
        "query = \"SELECT * FROM %s.t\", partition_column = id, partition_num = %d, fetch_size = %d"
            .formatted(orders.name(), 2 * StockJdbc.BEST_PARALLELISM, StockJdbc.BATCH_ROWS);
    return LocalJob.of(StockJdbc.source(orders, reading), sink)
        .withParallelism(StockJdbc.BEST_PARALLELISM);
  }

  private static Measurement intoIceberg(String expected, Function<String, LocalJob> job) {
    JdbcCatalog catalog = IcebergCatalog.get();
    String namespace = Names.unique("lake");
    catalog.createNamespace(Namespace.of(namespace));
    Measurement measurement = job.apply(namespace).run();
    TableIdentifier table = TableIdentifier.of(namespace, Databases.TABLE);
    Orders.Digest digest = new Orders.Digest();
    Unchecked.run(
        () -> {
          try (CloseableIterable<Record> rows =
              IcebergGenerics.read(catalog.loadTable(table)).build()) {
            rows.forEach(row -> digest.add(row::getField));
          }
        });
    catalog.dropTable(table, true);
    NoResult.unlessEqual(expected, digest.toString());
    return measurement;
  }
}
