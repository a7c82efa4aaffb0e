package io.seatunnelgravitino.provider.lake.iceberg;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.lake.LakeProvider;
import io.seatunnelgravitino.provider.lake.Store;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.delegate.StockConnector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg catalog. Rows move through the Iceberg library in the stock connector's jar, and not
 * through that connector: its sink commits the last checkpoint's files again on every restore, and
 * its source cannot read a uuid.
 */
public final class IcebergProvider extends LakeProvider {
  private static final String STORE =
      IcebergProvider.class.getPackage().getName() + ".library.IcebergStore";

  private @Nullable StockConnector connector;

  public IcebergProvider(GravitinoClient client, CatalogInfo catalog) {
    super(client, catalog);
  }

  @Override
  public IcebergRules rules(TypeMapping mapping) {
    return new IcebergRules();
  }

  private StockConnector connector() {
    if (connector == null) {
      connector = StockConnector.sink(IcebergSettings.CONNECTOR);
    }
    return connector;
  }

  @Override
  protected void checkUsable(FlatOptions options) {
    IcebergSettings.check(options);
    // A catalog that cannot be reached should stop the job before a table is made in it.
    run(catalog, this::store);
  }

  @Override
  protected <T> T withLibrary(Supplier<T> work) {
    return connector().call(work::get);
  }

  @Override
  protected Store open(FlatOptions options) {
    IcebergSettings settings = new IcebergSettings(client.propertiesWithSecrets(catalog), options);
    try {
      return Class.forName(STORE, true, connector().classLoader())
          .asSubclass(Store.class)
          .getConstructor(IcebergSettings.class)
          .newInstance(settings);
    } catch (ReflectiveOperationException e) {
      Throwable failure = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(failure, Error.class);
      Throwables.throwIfInstanceOf(failure, Refusal.class);
      Throwables.throwIfInstanceOf(failure, ConnectorException.class);
      // The library repeats the URI, which may hold a password; hence no cause either.
      String said = Throwables.getRootCause(failure).toString();
      String uri = settings.properties().get("uri");
      throw new ConnectorException(
          ErrorCode.DATABASE_ERROR,
          "cannot open " + catalog + ": " + (uri == null ? said : said.replace(uri, "(its uri)")));
    }
  }

  /** A plain drop would leave all the table's files in the warehouse. */
  @Override
  public boolean drop(TableId id) {
    return client.dropTable(id, true);
  }
}
