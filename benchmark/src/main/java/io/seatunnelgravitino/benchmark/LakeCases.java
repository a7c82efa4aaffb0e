package io.seatunnelgravitino.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.benchmark.Bench.Baseline;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Login;
import io.seatunnelgravitino.e2e.database.Postgresql;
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

/** The usual table from PostgreSQL into a lake, read back with the lake's own library. */
final class LakeCases {
  private static final String STOCK = "Stock connectors at their best";

  private LakeCases() {}

  static void iceberg(Bench bench) {
    int rows = bench.scaled(Orders.USUAL_ROWS);
    Schema orders = Orders.inPostgresql(rows);
    String expected = Orders.digest(orders);
    JdbcCatalog catalog = IcebergCatalog.get();
    JsonNode known =
        Suite.gravitino().get("/catalogs/" + IcebergCatalog.NAME).ok().at("/catalog/properties");
    Login login = ((Postgresql) orders.catalog().database()).login();
    Map<String, String> properties =
        Map.of(
            "catalog-impl",
            JdbcCatalog.class.getName(),
            "uri",
            known.path("uri").asText(),
            "warehouse",
            known.path("warehouse").asText(),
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
