package io.seatunnelgravitino.jdbc;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.plan.TablePlan;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** Encodes the rows for one table, and puts batches of them there. */
final class TableLoader {
  private final Dialect dialect;
  private final TablePlan plan;
  private final RowEncoder encoder;
  private final List<String> columns;
  private final int[] key;
  private final boolean guardsKey;
  private final Map<Integer, Long> highestAutoValues = new HashMap<>();
  private boolean metExistingKey;

  /**
   * @param guardsKey whether two inserts with one key are an error rather than an update
   */
  TableLoader(Dialect dialect, TablePlan plan, boolean guardsKey) {
    this.dialect = dialect;
    this.plan = plan;
    this.encoder = new RowEncoder(dialect, plan);
    this.columns = Lists.transform(plan.mappings(), mapping -> mapping.target().name());
    this.key = plan.key().stream().mapToInt(columns::indexOf).toArray();
    this.guardsKey = guardsKey && key.length > 0;
  }

  TablePlan plan() {
    return plan;
  }

  /** Whether writing the same rows again, after a failure, would leave the same table. */
  boolean isRepeatable() {
    return key.length > 0 && !guardsKey;
  }

  /** Encodes a row into the batch, and returns about how much memory it takes. */
  long add(RowBatch batch, RowKind kind, @Nullable Object[] fields) {
    if (kind != RowKind.INSERT && key.length == 0) {
      throw new ConnectorException(
          ErrorCode.BAD_VALUE,
          plan.id()
              + ": the source sent an update or a delete, and there is no key to find its row by. Set primary_keys on the sink.");
    }
    return batch.add(kind, encoder.encode(fields, RowBatch.deletes(kind) ? key : null));
  }

  /** Writes the rows without committing them. */
  void write(Connection connection, RowBatch batch) throws SQLException {
    noteAutoValues(batch);
    String table = dialect.quote(plan.id());
    if (key.length == 0) {
      dialect.writing().append(connection, table, columns, batch.rows());
      return;
    }
    if (guardsKey) {
      recordKeys(connection, batch);
    } else if (batch.hasOnlyInserts() && !metExistingKey) {
      // Appending is several times as fast, and on a first run it is all that is needed.
      try {
        dialect.writing().append(connection, table, columns, batch.rows());
        return;
      } catch (SQLException e) {
        if (!dialect.writing().isDuplicateKey(e)) {
          throw e;
        }
        connection.rollback();
        metExistingKey = true;
      }
    }
    merge(connection, batch);
  }

  private void recordKeys(Connection connection, RowBatch batch) throws SQLException {
    if (!batch.hasOnlyInserts()) {
      return;
    }
    String ledger = dialect.writing().keyLedger(connection, plan);
    try {
      dialect
          .writing()
          .append(connection, ledger, plan.key(), Lists.transform(batch.rows(), this::keyOf));
    } catch (SQLException e) {
      if (!dialect.writing().isDuplicateKey(e)) {
        throw e;
      }
      throw new ConnectorException(
          ErrorCode.BAD_VALUE,
          plan.id()
              + ": two incoming rows have the same value for the key "
              + plan.key()
              + ", and one would replace the other. If that is meant, set primary_keys = "
              + plan.key()
              + " on the sink. "
              + e.getMessage());
    }
  }

  /** Only the last change to a key counts, unless the steps between matter to a unique key. */
  private void merge(Connection connection, RowBatch batch) throws SQLException {
    boolean stepsMatter = plan.table().indexList().size() > 1;
    Map<List<Object>, Integer> last = new LinkedHashMap<>();
    for (int i = 0; i < batch.rows().size(); i++) {
      List<Object> identity = new ArrayList<>(key.length);
      for (Object part : keyOf(batch.rows().get(i))) {
        identity.add(part instanceof byte[] ? ByteBuffer.wrap((byte[]) part) : part);
      }
      Integer earlier = last.get(identity);
      if (stepsMatter && earlier != null && !batch.isDelete(earlier)) {
        apply(connection, batch, last.values());
        last.clear();
      }
      last.remove(identity);
      last.put(identity, i);
    }
    apply(connection, batch, last.values());
  }

  private void apply(Connection connection, RowBatch batch, Collection<Integer> positions)
      throws SQLException {
    List<@Nullable Object[]> gone = new ArrayList<>();
    List<@Nullable Object[]> kept = new ArrayList<>();
    for (int i : positions) {
      if (batch.isDelete(i)) {
        gone.add(keyOf(batch.rows().get(i)));
      } else {
        kept.add(batch.rows().get(i));
      }
    }
    if (!gone.isEmpty()) {
      dialect.writing().delete(connection, plan, gone);
    }
    if (!kept.isEmpty()) {
      dialect.writing().upsert(connection, plan, kept);
    }
  }

  private @Nullable Object[] keyOf(@Nullable Object[] row) {
    @Nullable Object[] values = new Object[key.length];
    Arrays.setAll(values, i -> row[key[i]]);
    return values;
  }

  private void noteAutoValues(RowBatch batch) {
    for (int column = 0; column < columns.size(); column++) {
      if (plan.mappings().get(column).target().autoIncrement()) {
        for (@Nullable Object[] row : batch.rows()) {
          Long value = com.google.common.primitives.Longs.tryParse(String.valueOf(row[column]));
          if (value != null) {
            highestAutoValues.merge(column, value, Math::max);
          }
        }
      }
    }
  }

  boolean movedAutoIncrement() {
    return !highestAutoValues.isEmpty();
  }

  void continueAutoIncrement(Connection connection) throws SQLException {
    for (Map.Entry<Integer, Long> highest : highestAutoValues.entrySet()) {
      dialect
          .writing()
          .continueAfter(connection, plan.id(), columns.get(highest.getKey()), highest.getValue());
      connection.commit();
    }
    highestAutoValues.clear();
  }
}
