package io.seatunnelgravitino.metalake;

import io.seatunnelgravitino.backend.Backend;
import io.seatunnelgravitino.backend.GeneralBackend;
import io.seatunnelgravitino.client.Access;
import io.seatunnelgravitino.client.CatalogInfo;
import io.seatunnelgravitino.client.GravitinoClient;
import io.seatunnelgravitino.client.ServerConfig;
import io.seatunnelgravitino.config.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.hive.HiveBackend;
import io.seatunnelgravitino.iceberg.IcebergBackend;
import io.seatunnelgravitino.jdbc.JdbcBackend;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.mysql.MysqlDialect;
import io.seatunnelgravitino.postgresql.PostgresDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An open connection to a metalake, with the backend of each catalog that was asked for. */
public final class Metalake implements AutoCloseable {
  private final GravitinoClient client;
  private final Map<String, Backend> backends = new HashMap<>();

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

  public Backend backend(String catalog) {
    return backends.computeIfAbsent(
        catalog, name -> backendOf(catalogs.computeIfAbsent(name, client::loadCatalog)));
  }

  /** The one place that looks at a catalog's provider. */
  private Backend backendOf(CatalogInfo catalog) {
    if (!catalog.holdsTables()) {
      throw Settings.wrong(
          catalog + " holds no tables. Name a topic with topic, and a fileset with fileset.");
    }
    switch (catalog.provider().toLowerCase(Locale.ROOT)) {
      case "jdbc-postgresql":
        return new JdbcBackend(client, catalog, new PostgresDialect());
      case "jdbc-mysql":
        return new JdbcBackend(client, catalog, new MysqlDialect());
      case "lakehouse-iceberg":
        return new IcebergBackend(client, catalog);
      case "hive":
        return new HiveBackend(client, catalog);
      default:
        return new GeneralBackend(client, catalog);
    }
  }

  /** The table as it truly is, or an error that says which part of its id is wrong. */
  public TableDefinition describe(TableId id) {
    Backend backend = backend(id.catalog());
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
    Backend backend = backend(catalog);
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
    backends.values().forEach(Backend::close);
    client.close();
  }
}
