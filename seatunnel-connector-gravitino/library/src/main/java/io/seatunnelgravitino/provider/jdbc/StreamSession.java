package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a stream straight into its tables. Rows with a key can be written twice without harm, so
 * each batch commits at once. The others are held in one transaction until a checkpoint.
 */
final class StreamSession extends WriteSession {
  private final JdbcProvider provider;
  private final Map<TableEncoder, TableLoader> loaders = new LinkedHashMap<>();

  /** For rows with a key; and for the other half of a batch. */
  private final Session immediate;

  private final Session second;
  private final Session held;

  StreamSession(JdbcProvider provider) {
    this.provider = provider;
    this.immediate = provider.newSession(Dialect.Purpose.WRITE);
    this.second = provider.newSession(Dialect.Purpose.WRITE);
    this.held = provider.newSession(Dialect.Purpose.WRITE);
  }

  @Override
  Runnable writeOf(TableEncoder table, RowBatch batch) {
    TableLoader loader =
        loaders.computeIfAbsent(table, key -> new TableLoader(provider.dialect, table));
    if (!loader.isRepeatable()) {
      return new BatchWrite(loader, batch, held);
    }
    if (!loader.gainsByHalves(provider, batch)) {
      return new BatchWrite(loader, batch, immediate);
    }
    List<RowBatch> halves = batch.halves();
    return new BatchWrite(loader, halves.get(0), immediate)
        .alongside(new BatchWrite(loader, halves.get(1), second));
  }

  @Override
  List<String> stage(SinkTable table, Checkpoint checkpoint) {
    commit();
    return ImmutableList.of();
  }

  /**
   * Our own locks would hold the change up, and rows of two shapes must not overtake each other.
   */
  @Override
  void beforeSchemaChange() {
    commit();
    loaders.clear();
  }

  private void commit() {
    writeAll();
    for (TableLoader loader : loaders.values()) {
      try {
        loader.continueAutoIncrement(immediate);
      } catch (SQLException e) {
        throw Sql.failure(loader.plan().id(), e);
      }
    }
    try {
      held.commit();
    } catch (SQLException e) {
      throw Sql.failure(provider.catalog().name(), e);
    }
  }

  @Override
  public void close() {
    close(immediate, second, held);
  }
}
