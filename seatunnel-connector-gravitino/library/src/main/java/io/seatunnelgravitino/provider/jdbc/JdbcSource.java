package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import io.seatunnelgravitino.runtime.source.SplitReader;
import io.seatunnelgravitino.runtime.source.SplitSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tables of one database, cut into ranges of their primary key. A split's position is its SQL
 * condition.
 */
final class JdbcSource implements SplitSource {
  static final String RANGE = "range";

  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(JdbcSource.class);

  private final ServerConfig server;
  private final String catalog;

  JdbcSource(ServerConfig server, String catalog) {
    this.server = server;
    this.catalog = catalog;
  }

  @Override
  public SplitFinder openFinder(boolean unbounded) {
    return tables -> {
      List<Split> splits = new ArrayList<>();
      try (Metalake metalake = new Metalake(server)) {
        JdbcProvider provider = (JdbcProvider) metalake.provider(catalog);
        Set<TableId> ids = tables.stream().map(SourceTable::id).collect(Collectors.toSet());
        Map<TableId, String> ownRows =
            provider.read(
                catalog,
                connection -> provider.dialect.reading().withoutRowsOfOthers(connection, ids));
        for (SourceTable table : tables) {
          String id = table.id().toString();
          TableQuery query = new TableQuery(provider.dialect, table);
          String rows = ownRows.getOrDefault(table.id(), "");
          if (!rows.isEmpty()) {
            LOG.info("{} is read without the rows of the job's other tables that belong to it", id);
          }
          for (String range : provider.read(id, connection -> query.ranges(connection, rows))) {
            splits.add(new Split(id + " " + range, id, Json.object().put(RANGE, range)));
          }
        }
      }
      return splits;
    };
  }

  @Override
  public SplitReader openReader(boolean unbounded, MetricsContext metrics) {
    return new JdbcReader(new Metalake(server), catalog);
  }
}
