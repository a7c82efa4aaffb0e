package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.plan.TablePlan;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Puts a stream's batches into one table. */
final class TableLoader {
  private static final int MIN_BYTES_TO_HALVE = 512 << 10;

  private final Dialect dialect;
  private final TablePlan plan;
  private final TableEncoder encoder;
  private final List<String> columns;
  private final int[] key;

  private final Map<Integer, Long> highestAutoValues = new ConcurrentHashMap<>();

  private @Nullable Boolean takesTwoWriters;
  private volatile boolean metExistingKey;

  TableLoader(Dialect dialect, TableEncoder encoder) {
    this.dialect = dialect;
    this.encoder = encoder;
    this.plan = encoder.plan();
    this.columns = Lists.transform(plan.mappings(), mapping -> mapping.target().name());
    this.key = plan.key().stream().mapToInt(columns::indexOf).toArray();
  }

  TablePlan plan() {
    return plan;
  }

  /** Whether writing the same rows again, after a failure, would leave the same table. */
  boolean isRepeatable() {
    return key.length > 0;
  }

  /** Whether the batch is written sooner, and to the same end, as two halves at the same time. */
  boolean gainsByHalves(JdbcProvider provider, RowBatch batch) {
    if (batch.rows().bytes() < MIN_BYTES_TO_HALVE
        || !batch.hasOnlyInserts()
        || plan.table().indexList().size() > 1) {
      return false;
    }
    if (takesTwoWriters == null) {
      takesTwoWriters =
          provider.run(
              plan.id(), connection -> dialect.writing().takesTwoWriters(connection, plan.id()));
    }
    return takesTwoWriters && keysDiffer(batch);
  }

  private boolean keysDiffer(RowBatch batch) {
    Set<ByteBuffer> keys = new HashSet<>();
    for (PackedRows.Cursor row = batch.rows().cursor(); row.next(); ) {
      if (!keys.add(row.identity(key))) {
        return false;
      }
    }
    return true;
  }

  /** Writes the rows without committing them. Two threads may each write a half. */
  void write(Session session, RowBatch batch) throws SQLException {
    noteAutoValues(batch);
    put(session, batch);
    encoder.checkTypes(session.transaction(), plan.id(), batch);
  }

  private void put(Session session, RowBatch batch) throws SQLException {
    Connection connection = session.transaction();
    String table = dialect.quote(plan.id());
    if (key.length == 0) {
      dialect.writing().append(connection, table, batch.encoded());
      return;
    }
    if (batch.hasOnlyInserts() && !metExistingKey) {
      // Appending is several times as fast, and on a first run it is all that is needed.
      try {
        dialect.writing().append(connection, table, batch.encoded());
        return;
      } catch (SQLException e) {
        if (!dialect.writing().isDuplicateKey(e)) {
          throw e;
        }
        session.rollback();
        metExistingKey = true;
      }
    }
    keyChanges(batch).apply(session.transaction());
    merge(session.transaction(), batch);
  }

  private KeyChanges keyChanges(RowBatch batch) {
    KeyChanges changes = new KeyChanges(dialect, plan);
    int position = 0;
    for (PackedRows.Cursor row = batch.rows().cursor();
        !batch.hasOnlyInserts() && row.next();
        position++) {
      List<String> constants = new ArrayList<>();
      for (int field : key) {
        constants.add(
            dialect
                .writing()
                .constant(row, field, batch.encoded().columns().get(field).dataType()));
      }
      changes.add(batch.kind(position), constants);
    }
    return changes;
  }

  /** Only the last change to a key counts, unless the steps between matter to a unique key. */
  private void merge(Connection connection, RowBatch batch) throws SQLException {
    boolean stepsMatter = plan.table().indexList().size() > 1;
    Map<ByteBuffer, Integer> last = new HashMap<>();
    BitSet current = new BitSet();
    int position = 0;
    for (PackedRows.Cursor row = batch.rows().cursor(); row.next(); position++) {
      Integer earlier = last.put(row.identity(key), position);
      if (earlier != null && current.get(earlier)) {
        if (stepsMatter && !batch.deletes().get(earlier)) {
          apply(connection, batch, current);
          current.clear();
        }
        current.clear(earlier);
      }
      current.set(position);
    }
    apply(connection, batch, current);
  }

  private void apply(Connection connection, RowBatch batch, BitSet positions) throws SQLException {
    BitSet gone = (BitSet) positions.clone();
    gone.and(batch.deletes());
    BitSet kept = (BitSet) positions.clone();
    kept.andNot(gone);
    if (!gone.isEmpty()) {
      dialect.writing().delete(connection, plan, batch.encoded().select(gone, key));
    }
    if (!kept.isEmpty()) {
      dialect.writing().upsert(connection, plan, batch.encoded().select(kept));
    }
  }

  private void noteAutoValues(RowBatch batch) {
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      if (plan.mappings().get(column).target().autoIncrement()) {
        batch
            .encoded()
            .highest(column)
            .ifPresent(value -> highestAutoValues.merge(column, value, Math::max));
      }
    }
  }

  void continueAutoIncrement(Session session) throws SQLException {
    for (Map.Entry<Integer, Long> highest : highestAutoValues.entrySet()) {
      dialect
          .writing()
          .continueAfter(
              session.transaction(), plan.id(), columns.get(highest.getKey()), highest.getValue());
      session.commit();
    }
    highestAutoValues.clear();
  }
}
