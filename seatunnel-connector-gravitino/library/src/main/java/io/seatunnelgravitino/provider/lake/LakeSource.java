package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.seatunnel.api.common.metrics.MetricsContext;

/** The rows that tables of one lake hold when the job starts. Each part of a table is a split. */
final class LakeSource implements SplitSource {
  static final String PART = "part";
  static final String ROWS_DONE = "rowsDone";

  private static final long serialVersionUID = 1L;

  private final ServerConfig server;
  private final String catalog;
  private final FlatOptions options;

  LakeSource(ServerConfig server, String catalog, FlatOptions options) {
    this.server = server;
    this.catalog = catalog;
    this.options = options;
  }

  @Override
  public SplitFinder openFinder(boolean unbounded) {
    return (tables, readers) -> {
      List<Split> splits = new ArrayList<>();
      try (Metalake metalake = new Metalake(server)) {
        LakeProvider provider = LakeProvider.of(metalake, catalog, options);
        for (SourceTable table : tables) {
          String id = table.id().toString();
          for (String part : provider.parts(table.id())) {
            splits.add(
                new Split(
                    id + " " + splits.size(), id, Json.object().put(PART, part).put(ROWS_DONE, 0)));
          }
        }
      }
      return splits;
    };
  }

  @Override
  public SplitReader openReader(boolean unbounded, MetricsContext metrics) {
    return new LakeReader(new Metalake(server), catalog, options);
  }
}
