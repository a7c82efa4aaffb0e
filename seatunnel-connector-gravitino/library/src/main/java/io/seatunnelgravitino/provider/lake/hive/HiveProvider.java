package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.gravitino.TableLoad;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.provider.lake.LakeProvider;
import io.seatunnelgravitino.provider.lake.Store;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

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
    super(client, catalog);
  }

  @Override
  public HiveRules rules(TypeMapping mapping) {
    return new HiveRules(mapping);
  }

  @Override
  protected void checkUsable(FlatOptions options) {
    run(catalog, this::store);
  }

  @Override
  protected void checkTarget(TableId id) {
    if (client.load(id, Access.WRITE).admitsIfAllowed()) {
      run(id, () -> ((HiveStore) store()).writable(id));
    }
  }

  @Override
  protected Store open(FlatOptions options) throws IOException {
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

  /** Dropping a managed table deletes its folder, and so the files of another table in it. */
  @Override
  public void checkReplacement(TableDefinition old, TableDefinition planned) {
    if (!isExternal(old.properties()) && planned.properties().containsKey(LOCATION)) {
      throw new Refusal(
          "a managed table with a location of its own cannot be made again while its old rows are kept safe."
              + " Use data_save_mode = DROP_DATA, or drop the table first.");
    }
  }

  private static boolean isExternal(Map<String, String> properties) {
    return "EXTERNAL_TABLE".equals(properties.get("table-type"));
  }

  @Override
  public boolean drop(TableId id) {
    TableLoad load = client.load(id, Access.READ);
    if (load.admitsIfAllowed()) {
      load.table()
          .map(TableDefinition::properties)
          .filter(HiveProvider::isExternal)
          .map(properties -> properties.get(LOCATION))
          .ifPresent(location -> leftovers.put(id, location));
    }
    return super.drop(id);
  }

  /** An external table's files go too if its folder is one that the metastore chose for it. */
  @Override
  protected void dropReplaced(TableId id, TableId replacement) {
    drop(id);
    String old = leftovers.remove(id);
    String next =
        client
            .load(replacement, Access.READ)
            .table()
            .map(table -> table.properties().get(LOCATION))
            .orElse("");
    String warehouse = next.substring(0, next.lastIndexOf('/') + 1);
    if (old != null && next.equals(warehouse + replacement.name()) && old.startsWith(warehouse)) {
      String folder = old.substring(warehouse.length());
      if (folder.equalsIgnoreCase(id.name()) || OwnTables.jobOf(folder).isPresent()) {
        run(id, () -> ((HiveStore) store()).deleteFiles(old, ImmutableSet.of()));
      }
    }
  }

  /**
   * An external table's files outlive it, and would be the rows of a new table in the same place.
   */
  @Override
  public TableDefinition reconcile(TableId id, TableDefinition planned, TableDefinition stored) {
    String old = leftovers.remove(id);
    if (old != null && old.equals(stored.properties().get(LOCATION))) {
      run(id, () -> ((HiveStore) store()).deleteFiles(old, ImmutableSet.of()));
    }
    return stored;
  }
}
