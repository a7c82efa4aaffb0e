package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.lake.HadoopSettings;
import io.seatunnelgravitino.provider.lake.LakeProvider;
import io.seatunnelgravitino.provider.lake.Store;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.seatunnel.api.sink.SchemaSaveMode;

/**
 * A Hive catalog. Rows move through Hive's own readers and writers, from the hive-exec jar that the
 * stock connector needs in lib/. That connector's own cut the fraction of a timestamp and shift it
 * by the JVM's zone.
 */
public final class HiveProvider extends LakeProvider {
  private static final String LOCATION = "location";

  /** Where external tables that were dropped here have left their files. */
  private final Map<TableId, String> leftovers = new HashMap<>();

  public HiveProvider(GravitinoClient client, CatalogInfo catalog) {
    super(client, catalog, HiveProvider::new);
  }

  @Override
  public HiveRules rules(TypeMapping mapping) {
    return new HiveRules(mapping);
  }

  @Override
  protected void checkUsable(HadoopSettings options) {
    run(catalog, this::store);
  }

  @Override
  protected void checkTarget(SinkTable table) {
    TableId id = table.id();
    if (table.settings().choice(GravitinoOptions.SCHEMA_SAVE_MODE) != SchemaSaveMode.RECREATE_SCHEMA
        && client.admitsIfAllowed(id, Access.WRITE)) {
      run(id, () -> ((HiveStore) store()).writable(id));
    }
  }

  @Override
  protected Store open(HadoopSettings options) throws IOException {
    return new HiveStore(client.propertiesWithSecrets(catalog), options);
  }

  @Override
  protected <T> T withLibrary(Supplier<T> work) {
    try {
      return work.get();
    } catch (LinkageError e) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          "the rows of "
              + catalog
              + " need hive-exec-3.1.3.jar, libfb303-0.9.3.jar and SeaTunnel's Hadoop jar in lib/ on"
              + " every node ("
              + Throwables.getRootCause(e)
              + ").",
          e);
    }
  }

  @Override
  public boolean drop(TableId id) {
    if (client.admitsIfAllowed(id, Access.READ)) {
      client
          .loadTable(id, Access.READ)
          .map(TableDefinition::properties)
          .filter(properties -> "EXTERNAL_TABLE".equals(properties.get("table-type")))
          .map(properties -> properties.get(LOCATION))
          .ifPresent(location -> leftovers.put(id, location));
    }
    return super.drop(id);
  }

  /**
   * An external table's files outlive it, and would be the rows of a new table in the same place.
   */
  @Override
  public TableDefinition mend(TableId id, TableDefinition planned, TableDefinition stored) {
    String old = leftovers.remove(id);
    if (old != null && old.equals(stored.properties().get(LOCATION))) {
      run(id, () -> ((HiveStore) store()).deleteFiles(old));
    }
    return stored;
  }
}
