package io.seatunnelgravitino.connector.catalog;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.factory.CatalogFactory;

/**
 * The Catalog {@code Gravitino}, with the options {@code uri}, {@code metalake} and {@code
 * catalog}.
 */
public final class GravitinoCatalogFactory implements CatalogFactory {
  @Override
  public String factoryIdentifier() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public OptionRule optionRule() {
    return GravitinoOptions.rule(GravitinoOptions.OF_CATALOG);
  }

  @Override
  public Catalog createCatalog(String name, ReadonlyConfig options) {
    // SeaTunnel hands the same options to getTables.
    Map<String, Object> own = new HashMap<>(options.getSourceMap());
    own.keySet().removeAll(TableSelection.KEYS);
    Settings settings = new Settings(own).only(GravitinoOptions.OF_CATALOG, "catalog Gravitino");
    return new GravitinoCatalog(
        name,
        settings.server(),
        settings.required(GravitinoOptions.CATALOG),
        settings.choice(GravitinoOptions.TYPE_MAPPING));
  }
}
