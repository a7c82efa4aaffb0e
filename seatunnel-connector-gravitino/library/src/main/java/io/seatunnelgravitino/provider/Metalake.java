package io.seatunnelgravitino.provider;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.io.Closeable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An open connection to a metalake, with the provider of each catalog that was asked for. */
public final class Metalake implements Closeable {
  private final GravitinoClient client;
  private final Map<String, Provider> providers = new HashMap<>();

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

  public Provider provider(String catalog) {
    return providers.computeIfAbsent(
        catalog, name -> Providers.of(client, catalogs.computeIfAbsent(name, client::loadCatalog)));
  }

  /**
   * For a task that keeps this connection: the catalog's provider, or else no connection left open.
   */
  public <P extends Provider> P providerOrClose(String catalog, Class<P> kind) {
    try {
      return kind.cast(provider(catalog));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** The table as it truly is, or an error that says which part of its id is wrong. */
  public TableDefinition describe(TableId id) {
    provider(id.catalog());
    return describe(client.load(id, Access.READ));
  }

  /** The same, from a load that was made ahead. */
  public TableDefinition describe(TableLoad load) {
    TableId id = load.id();
    Provider provider = provider(id.catalog());
    try {
      return provider.describe(load).orElseThrow(() -> notFound(id));
    } catch (ConnectorException e) {
      throw e.code() == ErrorCode.ACCESS_DENIED ? e.withHint(nearName(id)) : e;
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
    Provider provider = provider(catalog);
    try {
      return provider.listTables(schema);
    } catch (ConnectorException e) {
      if (e.code() == ErrorCode.ACCESS_DENIED) {
        throw e.withHint(Suggestions.didYouMean(schema, client.listSchemas(catalog)));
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
    try {
      providers.values().forEach(Provider::close);
    } finally {
      client.close();
    }
  }
}
