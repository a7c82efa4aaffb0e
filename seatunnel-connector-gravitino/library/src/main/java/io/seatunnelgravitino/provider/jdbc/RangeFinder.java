package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cuts the tables of one database into ranges, with each row in one of them. */
final class RangeFinder implements SplitFinder {
  private static final Logger LOG = LoggerFactory.getLogger(RangeFinder.class);

  private final Metalake metalake;
  private final JdbcProvider provider;

  RangeFinder(Metalake metalake, String catalog) {
    this.metalake = metalake;
    this.provider = metalake.providerOrClose(catalog, JdbcProvider.class);
    provider.reading.connectEarly();
  }

  @Override
  public List<Split> find(List<SourceTable> tables) {
    Set<TableId> ids = tables.stream().map(SourceTable::id).collect(Collectors.toSet());
    Map<TableId, String> ownRows =
        provider.read(
            provider.catalog().name(),
            connection -> provider.dialect.reading().withoutRowsOfOthers(connection, ids));
    List<Split> splits = new ArrayList<>();
    for (SourceTable table : tables) {
      splits.addAll(cut(table, ownRows.getOrDefault(table.id(), "")));
    }
    // The finder itself lives as long as the job.
    provider.close();
    return splits;
  }

  private List<Split> cut(SourceTable table, String wanted) {
    String id = table.id().toString();
    if (!wanted.isEmpty()) {
      LOG.info("{} is read without the rows of the job's other tables that belong to it", id);
    }
    TableQuery query = new TableQuery(provider.dialect, table);
    return provider.read(id, connection -> query.ranges(connection, wanted)).stream()
        .map(range -> new Split(id + " " + range, id, Json.object().put(JdbcSource.RANGE, range)))
        .collect(Collectors.toList());
  }

  @Override
  public void close() {
    metalake.close();
  }
}
