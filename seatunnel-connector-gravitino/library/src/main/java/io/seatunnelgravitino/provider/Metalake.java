package io.seatunnelgravitino.provider;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.JdbcProvider;
import io.seatunnelgravitino.provider.jdbc.mysql.MysqlDialect;
import io.seatunnelgravitino.provider.jdbc.postgresql.PostgresDialect;
import io.seatunnelgravitino.provider.lake.hive.HiveProvider;
import io.seatunnelgravitino.provider.lake.iceberg.IcebergProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An open connection to a metalake, with the backend of each catalog that was asked for. */
public final class Metalake implements AutoCloseable {
  private final GravitinoClient client;
  private final Map<String, Provider> backends = new HashMap<>();

  private final Map<String, CatalogInfo> catalogs;

  public Metalake(ServerConfig server) {
    this(server, new HashMap<>());
  }

  /**
   * @param catalogs those that were loaded before; others are added to it
   */
  public Metalake(ServerConfig server, Map<String, CatalogInfo> catalogs) {
    this.client = new GravitinoClient(server);
    this.catalogs = catalogs;
  }

  public GravitinoClient client() {
    return client;
  }

  public Provider backend(String catalog) {
    return backends.computeIfAbsent(
        catalog, name -> backendOf(catalogs.computeIfAbsent(name, client::loadCatalog)));
  }

  /** The one place that looks at a catalog's provider. */
  private Provider backendOf(CatalogInfo catalog) {
    if (!catalog.holdsTables()) {
      throw Settings.wrong(
          catalog + " holds no tables. Name a topic with topic, and a fileset with fileset.");
    }
    switch (catalog.provider().toLowerCase(Locale.ROOT)) {
      case "jdbc-postgresql":
        return new JdbcProvider(client, catalog, new PostgresDialect());
      case "jdbc-mysql":
        return new JdbcProvider(client, catalog, new MysqlDialect());
      case "lakehouse-iceberg":
        return new IcebergProvider(client, catalog);
      case "hive":
        return new HiveProvider(client, catalog);
      default:
        return new GeneralProvider(client, catalog);
    }
  }

  /** The table as it truly is, or an error that says which part of its id is wrong. */
  public TableDefinition describe(TableId id) {
    Provider backend = backend(id.catalog());
    try {
      return backend.describe(id, Access.READ).orElseThrow(() -> notFound(id));
    } catch (ConnectorException e) {
      throw e.code() == ErrorCode.ACCESS_DENIED
          ? new ConnectorException(e.code(), e.detail() + nearName(id))
          : e;
    }
  }

  /** With authorization on, a misspelt name is refused like a forbidden one. */
  private String nearName(TableId id) {
    List<String> schemas = client.listSchemas(id.catalog());
    return schemas.contains(id.schema())
        ? Suggestions.didYouMean(id.name(), client.listTables(id.catalog(), id.schema()))
        : Suggestions.didYouMean(id.schema(), schemas);
  }

  public ConnectorException notFound(TableId id) {
    return new ConnectorException(
        ErrorCode.NOT_FOUND,
        "there is no table "
            + id
            + "."
            + Suggestions.didYouMean(id.name(), listTables(id.catalog(), id.schema())));
  }

  /** The tables that {@code *} stands for. */
  public List<String> listTables(String catalog, String schema) {
    Provider backend = backend(catalog);
    try {
      return backend.listTables(schema);
    } catch (ConnectorException e) {
      if (e.code() == ErrorCode.ACCESS_DENIED) {
        throw new ConnectorException(
            e.code(), e.detail() + Suggestions.didYouMean(schema, client.listSchemas(catalog)));
      }
      if (e.code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
      throw new ConnectorException(
          ErrorCode.NOT_FOUND,
          "there is no schema "
              + schema
              + " in catalog "
              + catalog
              + "."
              + Suggestions.didYouMean(schema, client.listSchemas(catalog)));
    }
  }

  @Override
  public void close() {
    backends.values().forEach(Provider::close);
    client.close();
  }
}
