package io.seatunnelgravitino.benchmark;

import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.TablePath;
import org.apache.seatunnel.api.table.factory.FactoryUtil;

/**
 * Arguments: uri, metalake, catalog, schema and perhaps a table. Prints how many columns it got.
 */
public final class CatalogProgram {
  private CatalogProgram() {}

  public static void main(String[] arguments) {
    ReadonlyConfig options =
        ReadonlyConfig.fromMap(
            Map.of("uri", arguments[0], "metalake", arguments[1], "catalog", arguments[2]));
    ClassLoader loader = CatalogProgram.class.getClassLoader();
    try (Catalog catalog =
        FactoryUtil.createOptionalCatalog("timed", options, loader, "Gravitino").orElseThrow()) {
      catalog.open();
      List<CatalogTable> tables =
          arguments.length > 4
              ? List.of(catalog.getTable(TablePath.of(arguments[3], arguments[4])))
              : catalog.getTables(ReadonlyConfig.fromMap(Map.of("database-pattern", arguments[3])));
      int columns = 0;
      for (CatalogTable table : tables) {
        columns += table.getTableSchema().getColumns().size();
      }
      System.out.println(columns);
    }
  }
}
