package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.source.SplitSource;
import org.apache.seatunnel.api.common.metrics.MetricsContext;

/** Tables of one database, cut into ranges of their primary key. */
final class JdbcSource implements SplitSource {

  private static final long serialVersionUID = 1L;

  private final ServerConfig server;
  private final String catalog;
  private final boolean oneMoment;

  JdbcSource(ServerConfig server, String catalog, boolean oneMoment) {
    this.server = server;
    this.catalog = catalog;
    this.oneMoment = oneMoment;
  }

  @Override
  public SplitFinder openFinder(boolean unbounded) {
    return new RangeFinder(new Metalake(server), catalog, oneMoment);
  }

  @Override
  public SplitReader openReader(boolean unbounded, MetricsContext metrics) {
    return new JdbcReader(new Metalake(server), catalog, oneMoment);
  }
}
