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

/** The rows that wait to go into one table, and the statements that put them there. */
final class RowBatch {
  private static final int BYTES_PER_VALUE = 48;

  private final Dialect dialect;
  private final TablePlan plan;
  private final RowEncoder encoder;
  private final List<String> columns;
  private final int[] key;
  private final boolean guardsKey;
  private final Map<Integer, Long> highestAutoValues = new HashMap<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final java.util.BitSet deletes = new java.util.BitSet();
  private boolean onlyInserts = true;
  private boolean metExistingKey;

  /**
   * @param guardsKey whether two inserts with one key are an error rather than an update
   */
  RowBatch(Dialect dialect, TablePlan plan, boolean guardsKey) {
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

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Returns about how much memory the row takes. */
  long add(RowKind kind, @Nullable Object[] fields) {
    if (kind != RowKind.INSERT && key.length == 0) {
      throw new ConnectorException(
          ErrorCode.BAD_VALUE,
          plan.id()
              + ": the source sent an update or a delete, and there is no key to find its row by. Set primary_keys on the sink.");
    }
    boolean delete = kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE;
    @Nullable Object[] row = encoder.encode(fields, delete ? key : null);
    onlyInserts &= kind == RowKind.INSERT;
    deletes.set(rows.size(), delete);
    rows.add(row);
    long size = 0;
    for (Object value : row) {
      size += BYTES_PER_VALUE;
      size +=
          value instanceof String
              ? 2L * ((String) value).length()
              : value instanceof byte[] ? ((byte[]) value).length : 0;
    }
    return size;
  }

  /** Writes the rows without committing or forgetting them. */
  void write(Connection connection) throws SQLException {
    String table = dialect.quote(plan.id());
    if (key.length == 0) {
      dialect.writing().append(connection, table, columns, rows);
      return;
    }
    if (guardsKey) {
      recordKeys(connection);
    } else if (onlyInserts && !metExistingKey) {
      // Appending is several times as fast, and on a first run it is all that is needed.
      try {
        dialect.writing().append(connection, table, columns, rows);
        return;
      } catch (SQLException e) {
        if (!dialect.writing().isDuplicateKey(e)) {
          throw e;
        }
        connection.rollback();
        metExistingKey = true;
      }
    }
    merge(connection);
  }

  private void recordKeys(Connection connection) throws SQLException {
    if (!onlyInserts) {
      return;
    }
    String ledger = dialect.writing().keyLedger(connection, plan);
    try {
      dialect.writing().append(connection, ledger, plan.key(), Lists.transform(rows, this::keyOf));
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
  private void merge(Connection connection) throws SQLException {
    boolean stepsMatter = plan.table().indexList().size() > 1;
    Map<List<Object>, Integer> last = new LinkedHashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      List<Object> identity = new ArrayList<>(key.length);
      for (Object part : keyOf(rows.get(i))) {
        identity.add(part instanceof byte[] ? ByteBuffer.wrap((byte[]) part) : part);
      }
      Integer earlier = last.get(identity);
      if (stepsMatter && earlier != null && !deletes.get(earlier)) {
        apply(connection, last.values());
        last.clear();
      }
      last.remove(identity);
      last.put(identity, i);
    }
    apply(connection, last.values());
  }

  private void apply(Connection connection, Collection<Integer> positions) throws SQLException {
    List<@Nullable Object[]> gone = new ArrayList<>();
    List<@Nullable Object[]> kept = new ArrayList<>();
    for (int i : positions) {
      if (deletes.get(i)) {
        gone.add(keyOf(rows.get(i)));
      } else {
        kept.add(rows.get(i));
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

  /** Forgets the rows, but for how far they took the auto-increment columns. */
  void clear() {
    for (int column = 0; column < columns.size(); column++) {
      if (plan.mappings().get(column).target().autoIncrement()) {
        for (@Nullable Object[] row : rows) {
          Long value = com.google.common.primitives.Longs.tryParse(String.valueOf(row[column]));
          if (value != null) {
            highestAutoValues.merge(column, value, Math::max);
          }
        }
      }
    }
    rows.clear();
    deletes.clear();
    onlyInserts = true;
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
