package io.seatunnelgravitino.benchmark;

import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.factory.FactoryUtil;

/** Arguments: uri, metalake, catalog and schema. Prints how many columns it got. */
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
          catalog.getTables(ReadonlyConfig.fromMap(Map.of("database-pattern", arguments[3])));
      int columns = 0;
      for (CatalogTable table : tables) {
        columns += table.getTableSchema().getColumns().size();
      }
      System.out.println(columns);
    }
  }
}
