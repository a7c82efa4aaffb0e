package io.seatunnelgravitino.provider;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.CatalogInfo;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.plan.GeneralRules;
import io.seatunnelgravitino.plan.TargetRules;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.util.List;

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
  public SplitSource source(List<SourceTable> tables, FlatOptions options, boolean oneMoment) {
    throw needsConnector("read");
  }

  @Override
  public Destination destination(SinkTable table, FlatOptions options, boolean recreates) {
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
