package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Lists;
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
    return splits(tables, true);
  }

  /** The reader cuts its ranges as it goes, while the writer is busy with the last. */
  @Override
  public List<Split> findForOneReader(List<SourceTable> tables) {
    return splits(tables, false);
  }

  private List<Split> splits(List<SourceTable> tables, boolean cutNow) {
    Set<TableId> ids = tables.stream().map(SourceTable::id).collect(Collectors.toSet());
    Map<TableId, String> ownRows =
        provider.read(
            provider.catalog().name(),
            connection -> provider.dialect.reading().withoutRowsOfOthers(connection, ids));
    List<Split> splits = new ArrayList<>();
    for (SourceTable table : tables) {
      if (ownRows.containsKey(table.id())) {
        LOG.info(
            "{} is read without the rows of the job's other tables that belong to it", table.id());
      }
      List<KeyRange> ranges =
          Lists.newArrayList(KeyRange.uncut(ownRows.getOrDefault(table.id(), "")));
      TableQuery query = new TableQuery(provider.dialect, table);
      while (cutNow && !ranges.get(ranges.size() - 1).isReady()) {
        KeyRange rest = ranges.remove(ranges.size() - 1);
        ranges.addAll(provider.read(table.id(), connection -> query.cut(connection, rest)));
      }
      ranges.forEach(range -> splits.add(range.toSplit(table.id())));
    }
    // The finder itself lives as long as the job.
    provider.close();
    return splits;
  }

  @Override
  public void close() {
    metalake.close();
  }
}
