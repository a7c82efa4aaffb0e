package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Cleanup;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.OwnTables;
import io.seatunnelgravitino.runtime.sink.Publication;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Publishes a batch job in a database, and removes the tables that it made for itself. */
final class JdbcPublisher implements BatchPublisher {
  private final ServerConfig server;
  private final String catalog;

  JdbcPublisher(ServerConfig server, String catalog) {
    this.server = server;
    this.catalog = catalog;
  }

  @Override
  public Checked check(List<StagedTable> tables, SharedResources shared, Journal journal) {
    BatchSession session = shared.require(BatchSession.class);
    Transaction transaction = new Transaction(session, tables, journal);
    transaction.check();
    return () -> publish(transaction, session, tables);
  }

  private Map<TableId, RowCounts> publish(
      Transaction transaction, BatchSession session, List<StagedTable> tables) {
    Map<TableId, RowCounts> counts;
    try {
      counts = transaction.publish();
    } catch (SQLException e) {
      throw Sql.failure(catalog, e);
    } finally {
      session.close();
    }
    List<SinkTable> littered = new ArrayList<>();
    for (StagedTable staged : tables) {
      if (staged.table().publication() == Publication.RECREATE || !session.holdsAllRowsOf(staged)) {
        littered.add(staged.table());
      }
    }
    if (!littered.isEmpty()) {
      Cleanup.run(() -> removeOwnTables(session.provider, littered));
    }
    return counts;
  }

  @Override
  public void abort(SharedResources shared) {
    shared.require(BatchSession.class).abort();
  }

  @Override
  public void removeOwnTables(List<SinkTable> targets) {
    try (Metalake metalake = new Metalake(server)) {
      removeOwnTables((JdbcProvider) metalake.provider(catalog), targets);
    }
  }

  private static void removeOwnTables(JdbcProvider provider, List<SinkTable> targets) {
    Map<String, Set<String>> names = new HashMap<>();
    for (SinkTable target : targets) {
      TableId stage = OwnTables.STAGE.of(target);
      if (names
          .computeIfAbsent(stage.schema(), schema -> new HashSet<>(provider.namesIn(schema)))
          .contains(stage.name())) {
        provider.dropOwn(stage);
      }
      // Once it has the target's name, this only makes Gravitino forget the one that it had.
      if (target.publication() == Publication.RECREATE) {
        provider.drop(target.written());
      }
    }
  }
}
