package io.seatunnelgravitino.connector.source;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.options.TableOverrides;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.source.GravitinoSource;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.zeta.Engine;
import io.seatunnelgravitino.transport.TransportSources;
import io.seatunnelgravitino.transport.kafka.SchemaWatch;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.connector.TableSource;
import org.apache.seatunnel.api.table.factory.TableSourceFactory;
import org.apache.seatunnel.api.table.factory.TableSourceFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigException;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigValueFactory;

/** The source {@code Gravitino}. */
public final class GravitinoSourceFactory implements TableSourceFactory {
  private static final Duration SHORTEST_REFRESH = Duration.ofMillis(100);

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
  public Class<GravitinoSource> getSourceClass() {
    return GravitinoSource.class;
  }

  /** The engine first calls this with null, to see whether it is implemented. */
  @Override
  @SuppressWarnings("unchecked")
  public <T, S extends SourceSplit, C extends Serializable> TableSource<T, S, C> createSource(
      TableSourceFactoryContext context) {
    return () -> {
      Engine.requireZeta();
      Settings settings =
          Settings.of(context.getOptions()).only(GravitinoOptions.OF_SOURCE, "source Gravitino");
      try (Metalake metalake = new Metalake(settings.server())) {
        return (SeaTunnelSource<T, S, C>)
            source(metalake, settings, SourceTables.resolve(metalake, settings));
      }
    };
  }

  /** The source for a block's tables. Building it checks the block and reads no row. */
  public static SeaTunnelSource<SeaTunnelRow, ?, ?> source(
      Metalake metalake, Settings settings, List<SourceTable> tables) {
    boolean directCopy = !settings.isSecond(GravitinoOptions.DIRECT_COPY, "true", "false");
    if (settings.namesTransport()) {
      settings.refuse("the rows do not come from a database", GravitinoOptions.SNAPSHOT);
      return ofTransport(metalake, settings, tables, directCopy);
    }
    settings.refuse(
        "the rows come from the table itself",
        GravitinoOptions.FORMAT,
        GravitinoOptions.BAD_RECORDS,
        GravitinoOptions.SCHEMA_REFRESH_INTERVAL);
    Provider provider = metalake.provider(tables.get(0).id().catalog());
    boolean oneMoment = !settings.isSecond(GravitinoOptions.SNAPSHOT, "consistent", "per_range");
    return new GravitinoSource(
        tables, provider.source(tables, settings.options(), oneMoment), directCopy);
  }

  private static SeaTunnelSource<SeaTunnelRow, ?, ?> ofTransport(
      Metalake metalake, Settings settings, List<SourceTable> tables, boolean directCopy) {
    if (tables.size() > 1) {
      throw ConnectorException.badOption(
          "topic, fileset and connector fill one table. Give each table a source block of its own.");
    }
    SourceTable table = tables.get(0);
    if (table.where().isPresent()) {
      throw ConnectorException.badOption(
          "where is run by a database, so it does not go with topic, fileset or connector. Use a Sql transform.");
    }
    boolean skips = settings.isSecond(GravitinoOptions.BAD_RECORDS, "fail", "skip");
    TransportSources sources =
        new TransportSources(metalake.client(), settings.transport(), table, skips);
    if (!sources.isTopic() && settings.has(GravitinoOptions.SCHEMA_REFRESH_INTERVAL)) {
      throw ConnectorException.badOption("schema_refresh_interval is for topics.");
    }
    Duration refresh = refreshInterval(settings);
    TableId id = table.id();
    Settings own =
        TableOverrides.ofSource(settings)
            .forTable(TableIdentifier.of(id.catalog(), id.schema(), id.name()));
    boolean follows = !refresh.isZero() && !own.has(GravitinoOptions.COLUMNS);
    return sources.build(
        follows
            ? new SchemaWatch.Request(
                table, settings.choice(GravitinoOptions.TYPE_MAPPING), refresh)
            : null,
        directCopy);
  }

  /** A bare number is milliseconds, as everywhere in a job file. */
  private static Duration refreshInterval(Settings settings) {
    String text = settings.text(GravitinoOptions.SCHEMA_REFRESH_INTERVAL).orElse("30s");
    String wrong =
        "schema_refresh_interval = "
            + text
            + " is neither 0 nor a time from 100ms up, such as 30s or 5m.";
    try {
      Duration interval = ConfigValueFactory.fromAnyRef(text).atKey("time").getDuration("time");
      if (!interval.isZero() && interval.compareTo(SHORTEST_REFRESH) < 0) {
        throw ConnectorException.badOption(wrong);
      }
      return interval;
    } catch (ConfigException notATime) {
      throw ConnectorException.badOption(wrong);
    }
  }
}
