package io.seatunnelgravitino.connector.source;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.delegate.StockSource;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.transport.Transports;
import java.io.Serializable;
import java.util.List;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.table.connector.TableSource;
import org.apache.seatunnel.api.table.factory.TableSourceFactory;
import org.apache.seatunnel.api.table.factory.TableSourceFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** The source {@code Gravitino}. */
public final class GravitinoSourceFactory implements TableSourceFactory {
  @Override
  public String factoryIdentifier() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public OptionRule optionRule() {
    return GravitinoOptions.rule(GravitinoOptions.OF_SOURCE);
  }

  /** The engine only asks whether the class has {@link SupportParallelism}. */
  @Override
  public Class<StockSource> getSourceClass() {
    return StockSource.class;
  }

  /** The engine first calls this with null, to see whether it is implemented. */
  @Override
  @SuppressWarnings("unchecked")
  public <T, S extends SourceSplit, C extends Serializable> TableSource<T, S, C> createSource(
      TableSourceFactoryContext context) {
    return () -> (SeaTunnelSource<T, S, C>) source(Settings.of(context.getOptions()));
  }

  private static SeaTunnelSource<SeaTunnelRow, ?, ?> source(Settings settings) {
    settings.only(GravitinoOptions.OF_SOURCE, "source Gravitino");
    try (Metalake metalake = new Metalake(settings.server())) {
      return source(metalake, settings, SourceTables.resolve(metalake, settings));
    }
  }

  /** The source for a block's tables. Building it checks the block and reads no row. */
  public static SeaTunnelSource<SeaTunnelRow, ?, ?> source(
      Metalake metalake, Settings settings, List<SourceTable> tables) {
    if (settings.namesTransport()) {
      return Transports.source(metalake.client(), tables);
    }
    settings.refuse(
        "the rows come from the table itself",
        GravitinoOptions.FORMAT,
        GravitinoOptions.BAD_RECORDS,
        GravitinoOptions.SCHEMA_REFRESH_INTERVAL);
    return metalake.backend(tables.get(0).id().catalog()).source(tables);
  }
}
