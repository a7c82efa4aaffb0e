package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import io.seatunnelgravitino.runtime.source.SplitFinder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cuts the tables of one database into ranges, with each row in one of them. */
final class RangeFinder implements SplitFinder {
  private static final Logger LOG = LoggerFactory.getLogger(RangeFinder.class);

  private final Metalake metalake;
  private final JdbcProvider provider;
  private final boolean consistent;

  /** Holds the readers' snapshot until they have joined it. */
  private final Session sharing;

  private boolean needsOneReader;

  RangeFinder(Metalake metalake, String catalog, boolean consistent) {
    this.metalake = metalake;
    this.provider = metalake.providerOrClose(catalog, JdbcProvider.class);
    this.consistent = consistent;
    this.sharing = provider.newSession(Dialect.Purpose.SNAPSHOT);
    if (consistent && !provider.dialect.snapshots().seesRenames()) {
      provider.reading.connectEarly();
    }
  }

  @Override
  public List<Split> find(List<SourceTable> tables, int readers) {
    ListMultimap<TableId, KeyRange> ranges = ranges(tables, readers, consistent);
    if (!consistent) {
      return splits(ranges, table -> null);
    }
    Map<TableId, String> identities =
        provider.dialect.snapshots().seesRenames()
            ? ImmutableMap.of()
            : provider.read(
                provider.catalog().name(),
                connection -> provider.dialect.snapshots().identities(connection, ranges.keySet()));
    provider.close();
    String token = token(readers > 1 && ranges.size() > 1);
    return splits(ranges, table -> Snapshot.describe(token, identities.get(table)));
  }

  /** The other tables' snapshot, if they had one, is gone. */
  @Override
  public List<Split> findAdded(List<SourceTable> tables, int readers) {
    return splits(ranges(tables, readers, false), table -> null);
  }

  private static List<Split> splits(
      ListMultimap<TableId, KeyRange> ranges, Function<TableId, @Nullable JsonNode> snapshot) {
    List<Split> splits = new ArrayList<>();
    ranges.forEach((table, range) -> splits.add(range.toSplit(table, snapshot.apply(table))));
    return splits;
  }

  private String token(boolean shared) {
    try {
      Optional<String> token =
          shared ? sharing.runAndStay(provider.dialect.snapshots()::share) : Optional.empty();
      needsOneReader = !token.isPresent();
      return token.orElse(Snapshots.OWN);
    } catch (SQLException e) {
      throw Sql.failure(provider.catalog().name(), e);
    }
  }

  /** A lone reader cuts its ranges as it goes, while the writer is busy with the last. */
  private ListMultimap<TableId, KeyRange> ranges(
      List<SourceTable> tables, int readers, boolean inSnapshot) {
    Set<TableId> ids = tables.stream().map(SourceTable::id).collect(Collectors.toSet());
    Map<TableId, String> ownRows =
        ids.size() == 1
            ? ImmutableMap.of()
            : provider.read(
                provider.catalog().name(),
                connection -> provider.dialect.reading().withoutRowsOfOthers(connection, ids));
    ListMultimap<TableId, KeyRange> all =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (SourceTable table : tables) {
      if (ownRows.containsKey(table.id())) {
        LOG.info(
            "{} is read without the rows of the job's other tables that belong to it", table.id());
      }
      List<KeyRange> ranges =
          Lists.newArrayList(KeyRange.uncut(ownRows.getOrDefault(table.id(), "")));
      TableQuery query = new TableQuery(provider.dialect, table);
      while (readers > 1 && !ranges.get(ranges.size() - 1).isReady()) {
        KeyRange rest = ranges.remove(ranges.size() - 1);
        ranges.addAll(
            provider.read(table.id(), connection -> query.cut(connection, rest, inSnapshot)));
      }
      all.putAll(table.id(), ranges);
    }
    // The finder itself lives as long as the job.
    provider.close();
    return all;
  }

  /** A source that can start over has no such split in its checkpoint. */
  @Override
  public Split resume(Split split) {
    KeyRange range = KeyRange.of(split);
    if (!split.position(Split.SNAPSHOT).isMissingNode() && (consistent || range.isPhysical)) {
      throw ConnectorException.about(
          split.table(),
          ErrorCode.CANNOT_RESTORE,
          "the snapshot that the job was reading has ended, and one of its sinks keeps the rows that it has had. Run the job afresh"
              + (range.isPhysical
                  ? "."
                  : " or, to read the rest as it is now, restore it with snapshot = per_range on the source."));
    }
    return range.toSplit(TableId.parse(split.table()), null);
  }

  @Override
  public boolean needsOneReader() {
    return needsOneReader;
  }

  @Override
  public void assigned() {
    sharing.close(false);
  }

  @Override
  public void close() {
    sharing.close(true);
    metalake.close();
  }
}
