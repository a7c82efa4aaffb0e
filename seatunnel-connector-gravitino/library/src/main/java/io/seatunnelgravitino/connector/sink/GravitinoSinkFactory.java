package io.seatunnelgravitino.connector.sink;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.runtime.sink.StagedRows;
import io.seatunnelgravitino.runtime.zeta.Engine;
import java.util.List;
import org.apache.seatunnel.api.configuration.Option;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.table.connector.TableSink;
import org.apache.seatunnel.api.table.factory.TableSinkFactory;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** The sink {@code Gravitino}. */
public final class GravitinoSinkFactory
    implements TableSinkFactory<SeaTunnelRow, byte[], StagedRows, byte[]> {
  @Override
  public String factoryIdentifier() {
    return GravitinoOptions.IDENTIFIER;
  }

  @Override
  public OptionRule optionRule() {
    return GravitinoOptions.rule(GravitinoOptions.OF_SINK);
  }

  /** The engine would paste names into ids and SQL as bare text. We fill them in ourselves. */
  @Override
  @SuppressWarnings("deprecation")
  public List<String> excludeTablePlaceholderReplaceKeys() {
    return Lists.transform(GravitinoOptions.OF_SINK, Option::key);
  }

  /** The engine first calls this with null, to see whether it is implemented. */
  @Override
  public TableSink<SeaTunnelRow, byte[], StagedRows, byte[]> createSink(
      TableSinkFactoryContext context) {
    return () -> {
      Engine.requireZeta();
      return new GravitinoSink(Settings.of(context.getOptions()), context.getCatalogTable());
    };
  }
}
