package io.seatunnelgravitino.provider;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.GeneralRules;
import io.seatunnelgravitino.plan.TargetRules;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import java.util.List;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * A provider that we know nothing about. Gravitino keeps its tables; a stock connector moves rows.
 */
public final class GeneralProvider extends Provider {
  public GeneralProvider(GravitinoClient client, CatalogInfo catalog) {
    super(client, catalog);
  }

  @Override
  public TargetRules rules(TypeMapping mapping) {
    return new GeneralRules();
  }

  @Override
  public SeaTunnelSource<SeaTunnelRow, ?, ?> source(List<SourceTable> tables) {
    throw needsConnector("read");
  }

  @Override
  public SeaTunnelSink<SeaTunnelRow, ?, ?, ?> sink(SinkTable table) {
    throw needsConnector("write");
  }

  private ConnectorException needsConnector(String action) {
    return new ConnectorException(
        ErrorCode.UNSUPPORTED,
        "the rows of "
            + catalog
            + " need a stock connector. Name the one that can "
            + action
            + " them with connector = ..., and give its settings in options { }.");
  }
}
