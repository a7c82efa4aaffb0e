package io.seatunnelgravitino.provider.lake;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.gravitino.Access;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Commit;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.gravitino.rel.TableChange;

/** Publishes a batch job in a lake, table by table. No lake has one step for several. */
final class LakePublisher implements BatchPublisher {
  private final ServerConfig server;
  private final String catalog;
  private final FlatOptions options;

  LakePublisher(ServerConfig server, String catalog, FlatOptions options) {
    this.server = server;
    this.catalog = catalog;
    this.options = options;
  }

  @Override
  public Checked check(List<StagedTable> tables, SharedResources shared, Journal journal) {
    LakeProvider provider =
        LakeProvider.of(shared.get(Metalake.class, () -> new Metalake(server)), catalog, options);
    return () -> publishAll(provider, tables, journal);
  }

  private static Map<TableId, RowCounts> publishAll(
      LakeProvider provider, List<StagedTable> tables, Journal journal) throws IOException {
    Map<TableId, RowCounts> counts = new LinkedHashMap<>();
    for (StagedTable staged : tables) {
      try {
        counts.put(staged.table().id(), publish(provider, staged, journal));
      } catch (ConnectorException e) {
        throw counts.isEmpty()
            ? e
            : e.withHint(
                " These tables have been published all the same: " + counts.keySet() + ".");
      }
    }
    return counts;
  }

  private static RowCounts publish(LakeProvider provider, StagedTable staged, Journal journal)
      throws IOException {
    SinkTable table = staged.table();
    boolean replaces = table.publication().removesRows();
    String dropped = "dropped/" + table.id();
    boolean recreates = table.publication() == Publication.RECREATE;
    if (!recreates || !journal.get(dropped).isPresent()) {
      if (replaces || staged.rows() > 0) {
        staged.commit(journal, (commit, retry) -> commit(provider, table, commit, retry));
      }
      if (recreates) {
        provider.dropReplaced(table.id(), table.written());
        journal.put(dropped, "");
      }
    }
    if (recreates) {
      rename(provider, table.written(), table.id());
    }
    RowCounts added = new RowCounts(staged.rows(), 0, 0);
    return replaces && !table.isNew() ? added.withAllDeleted() : added;
  }

  private static void commit(LakeProvider provider, SinkTable table, Commit commit, boolean retry) {
    if (table.publication() == Publication.FILL && !retry && provider.hasRows(table.id())) {
      throw table.hasRowsError();
    }
    provider.run(
        table.id(),
        () ->
            provider
                .store()
                .commit(table.written(), commit, retry, table.publication().removesRows()));
  }

  private static void rename(LakeProvider provider, TableId from, TableId to) {
    BooleanSupplier isDone = () -> provider.client().load(to, Access.READ).admitsIfAllowed();
    if (isDone.getAsBoolean()) {
      // An earlier attempt got this far, and this one's writers have made an empty replacement.
      provider.drop(from);
    } else {
      provider.client().alterTable(from, ImmutableList.of(TableChange.rename(to.name())), isDone);
    }
  }

  @Override
  public void discardFiles(List<StagedTable> tables) {
    try (Metalake metalake = new Metalake(server)) {
      LakeProvider provider = LakeProvider.of(metalake, catalog, options);
      for (StagedTable staged : tables) {
        TableId written = staged.table().written();
        if (!staged.staged().isEmpty()) {
          provider.run(written, () -> provider.store().discard(written, staged.staged()));
        }
      }
    }
  }

  /** A replacement stays if it is all that is left of its target. */
  @Override
  public void removeOwnTables(List<SinkTable> targets) {
    try (Metalake metalake = new Metalake(server)) {
      for (SinkTable table : targets) {
        if (table.publication() == Publication.RECREATE
            && Stream.of(table.written(), table.id())
                .allMatch(id -> metalake.client().load(id, Access.READ).admitsIfAllowed())) {
          metalake.provider(catalog).drop(table.written());
        }
      }
    }
  }
}
