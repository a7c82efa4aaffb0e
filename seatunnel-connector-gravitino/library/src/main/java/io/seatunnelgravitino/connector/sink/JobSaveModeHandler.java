package io.seatunnelgravitino.connector.sink;

import io.seatunnelgravitino.connector.catalog.GravitinoCatalog;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SaveModeHandler;
import org.apache.seatunnel.api.sink.SchemaSaveMode;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.TablePath;

/**
 * One table's save-mode handler. Whichever the engine runs first prepares all tables of the block.
 */
public final class JobSaveModeHandler implements SaveModeHandler {
  private final SinkJob job;
  private final Settings settings;
  private final SinkTable table;

  JobSaveModeHandler(SinkJob job, Settings settings, SinkTable table) {
    this.job = job;
    this.settings = settings;
    this.table = table;
  }

  @Override
  public void open() {}

  @Override
  public void handleSchemaSaveMode() {
    job.prepare();
  }

  /** Done with the schema, so that one report covers both. */
  @Override
  public void handleDataSaveMode() {
    job.prepare();
  }

  /**
   * Engines after 2.3.8 call this on restore. Nothing is dropped then, and writers evolve tables.
   */
  public void handleSchemaSaveModeWithRestore() {}

  @Override
  public SchemaSaveMode getSchemaSaveMode() {
    return settings.choice(GravitinoOptions.SCHEMA_SAVE_MODE);
  }

  @Override
  public DataSaveMode getDataSaveMode() {
    return settings.choice(GravitinoOptions.DATA_SAVE_MODE);
  }

  @Override
  public TablePath getHandleTablePath() {
    return TablePath.of(table.id().schema(), table.id().name());
  }

  @Override
  public Catalog getHandleCatalog() {
    String catalog = table.id().catalog();
    return new GravitinoCatalog(catalog, table.server(), catalog, table.policy().typeMapping());
  }

  @Override
  public void close() {}
}
