package io.seatunnelgravitino.provider;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.provider.jdbc.JdbcProvider;
import io.seatunnelgravitino.provider.jdbc.mysql.MysqlDialect;
import io.seatunnelgravitino.provider.jdbc.postgresql.PostgresDialect;
import io.seatunnelgravitino.provider.lake.hive.HiveProvider;
import io.seatunnelgravitino.provider.lake.iceberg.IcebergProvider;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The one place that knows which providers there are. A new one needs a line here, and its own
 * package.
 */
final class Providers {
  /** By Gravitino's name for the provider. */
  private static final Map<String, BiFunction<GravitinoClient, CatalogInfo, Provider>> BY_NAME =
      ImmutableMap.<String, BiFunction<GravitinoClient, CatalogInfo, Provider>>builder()
          .put(
              "jdbc-postgresql",
              (client, catalog) -> new JdbcProvider(client, catalog, new PostgresDialect()))
          .put(
              "jdbc-mysql",
              (client, catalog) -> new JdbcProvider(client, catalog, new MysqlDialect()))
          .put("lakehouse-iceberg", (client, catalog) -> new IcebergProvider(client, catalog))
          .put("hive", (client, catalog) -> new HiveProvider(client, catalog))
          .build();

  private Providers() {}

  static Provider of(GravitinoClient client, CatalogInfo catalog) {
    if (!catalog.holdsTables()) {
      throw ConnectorException.badOption(
          catalog + " holds no tables. Name a topic with topic, and a fileset with fileset.");
    }
    return BY_NAME
        .getOrDefault(catalog.provider().toLowerCase(Locale.ROOT), GeneralProvider::new)
        .apply(client, catalog);
  }
}
