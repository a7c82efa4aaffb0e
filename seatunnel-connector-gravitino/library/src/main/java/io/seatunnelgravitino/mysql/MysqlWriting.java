package io.seatunnelgravitino.mysql;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.engine.Instants;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.jdbc.Dialect;
import io.seatunnelgravitino.jdbc.Sql;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.value.TimeText;
import io.seatunnelgravitino.value.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Writes with many rows to a statement. */
final class MysqlWriting implements Dialect.Writing {
  /** Well under the smallest usual max_allowed_packet, at three bytes to a character. */
  private static final int STATEMENT_CHARACTERS = 512 << 10;

  private static final int DUPLICATE_KEY = 1062;
  private static final int SUBQUERY_HAS_TWO_ROWS = 1242;

  private final Dialect dialect;

  MysqlWriting(Dialect dialect) {
    this.dialect = dialect;
  }

  /** InnoDB bounds every wait for a lock by itself. */
  @Override
  public void prepare(Connection connection, boolean boundLockWaits) throws SQLException {
    Sql.execute(connection, "SET SESSION wait_timeout = 31536000");
    // Gap locks would make parallel writers wait for each other, but a statement binlog needs them.
    if (!Sql.strings(connection, "SELECT @@binlog_format").contains("STATEMENT")) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
  }

  @Override
  public Function<Object, Object> encoder(ColumnDefinition column) {
    Function<Object, Object> encoder = encoderOf(column.dataType());
    if (MysqlType.of(column).name.equals("json")) {
      return value -> JsonNumbers.watch(column.name(), (String) value);
    }
    if (!MysqlType.of(column).name.equals("char")) {
      return encoder;
    }
    return value -> {
      if (((String) value).endsWith(" ")) {
        throw Values.refusal(value, "ends in a space, which a MySQL CHAR drops");
      }
      return value;
    };
  }

  /** Numbers and bytes as they are, and all else as text that the server reads in full. */
  static Function<Object, Object> encoderOf(Type type) {
    if (type instanceof Types.BooleanType) {
      return value -> (Boolean) value ? 1 : 0;
    }
    if (TypeKinds.isFloating(type)) {
      return value -> {
        double number = ((Number) value).doubleValue();
        if (!Double.isFinite(number)) {
          throw Values.refusal(value, "is no number that MySQL can store");
        }
        return Double.toString(number);
      };
    }
    if (type instanceof Types.DateType) {
      return value -> inRange((LocalDate) value).toString();
    }
    if (type instanceof Types.TimestampType) {
      return value -> {
        LocalDateTime reading = Instants.toUtc(value);
        inRange(reading.toLocalDate());
        return TimeText.format(reading, ' ');
      };
    }
    return type instanceof Types.TimeType
        ? value -> TimeText.format((LocalTime) value)
        : value -> value;
  }

  private static LocalDate inRange(LocalDate date) {
    if (date.getYear() < 1 || date.getYear() > 9999) {
      throw Values.refusal(date, "is outside MySQL's years 1 to 9999");
    }
    return date;
  }

  @Override
  public void append(
      Connection connection, String table, List<String> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    inChunks(connection, insert(table, columns), rows, "");
  }

  private String insert(String table, List<String> columns) {
    return "INSERT INTO " + table + " (" + dialect.quoteAll(columns) + ") VALUES ";
  }

  /**
   * ON DUPLICATE KEY fires for any unique key, and by the column's collation. So the first
   * assignment fails the statement unless the row that was hit has the very key of the incoming
   * one.
   */
  @Override
  public void upsert(Connection connection, TablePlan plan, List<@Nullable Object[]> rows)
      throws SQLException {
    List<String> sameKey = new ArrayList<>();
    List<String> assignments = new ArrayList<>();
    for (ColumnMapping mapping : plan.mappings()) {
      String column = dialect.quote(mapping.target().name());
      assignments.add(column + " = VALUES(" + column + ")");
      if (plan.key().contains(mapping.target().name())) {
        boolean byBytes =
            TypeKinds.isText(mapping.target().dataType())
                && !mapping.incoming().hasNativeTypeOf(mapping.target());
        sameKey.add(
            String.format(
                byBytes ? "CAST(%s AS BINARY) = CAST(VALUES(%<s) AS BINARY)" : "%s = VALUES(%<s)",
                column));
      }
    }
    String first = dialect.quote(plan.key().get(0));
    assignments.add(
        0,
        first
            + " = IF("
            + String.join(" AND ", sameKey)
            + ", "
            + first
            + ", (SELECT NULL UNION ALL SELECT NULL))");
    List<String> columns = Lists.transform(plan.mappings(), mapping -> mapping.target().name());
    try {
      inChunks(
          connection,
          insert(dialect.quote(plan.id()), columns),
          rows,
          " ON DUPLICATE KEY UPDATE " + String.join(", ", assignments));
    } catch (SQLException e) {
      if (e.getErrorCode() != SUBQUERY_HAS_TWO_ROWS) {
        throw e;
      }
      throw new ConnectorException(
          ErrorCode.BAD_VALUE,
          plan.id()
              + ": a row would replace one that has another value for "
              + plan.key()
              + ". Either they share a unique key, or the key's collation ignores case or accents. Drop that unique key, or"
              + " give the key column a binary collation, as a table that this sink creates has.");
    }
  }

  @Override
  public void delete(Connection connection, TablePlan plan, List<@Nullable Object[]> keys)
      throws SQLException {
    inChunks(
        connection,
        "DELETE FROM "
            + dialect.quote(plan.id())
            + " WHERE ("
            + dialect.quoteAll(plan.key())
            + ") IN (",
        keys,
        ")");
  }

  /**
   * Constants and not parameters: the driver would write the same text, at three times the cost.
   */
  private void inChunks(
      Connection connection, String head, List<@Nullable Object[]> rows, String tail)
      throws SQLException {
    JsonNumbers.check(connection, rows);
    StringBuilder sql = new StringBuilder(head);
    for (int i = 0; i < rows.size(); i++) {
      char before = '(';
      for (Object value : rows.get(i)) {
        sql.append(before).append(constant(value));
        before = ',';
      }
      sql.append(')');
      if (sql.length() >= STATEMENT_CHARACTERS || i == rows.size() - 1) {
        Sql.execute(connection, sql.append(tail).toString());
        sql.setLength(head.length());
      } else {
        sql.append(',');
      }
    }
  }

  private String constant(@Nullable Object value) {
    if (value instanceof String || value instanceof JsonNumbers) {
      return dialect.literal(value.toString());
    }
    if (value instanceof byte[]) {
      return MysqlDialect.literal((byte[]) value);
    }
    return value instanceof BigDecimal
        ? ((BigDecimal) value).toPlainString()
        : value == null ? "NULL" : ((Number) value).toString();
  }

  @Override
  public String keyLedger(Connection connection, TablePlan plan) throws SQLException {
    String ledger = dialect.quote(plan.id().schema()) + "." + Sql.temporaryName("keys", plan.id());
    String key = dialect.quoteAll(plan.key());
    Sql.execute(
        connection,
        "CREATE TEMPORARY TABLE IF NOT EXISTS "
            + ledger
            + " (UNIQUE ("
            + key
            + ")) SELECT "
            + key
            + " FROM "
            + dialect.quote(plan.id())
            + " LIMIT 0");
    return ledger;
  }

  @Override
  public boolean isDuplicateKey(SQLException e) {
    return e.getErrorCode() == DUPLICATE_KEY;
  }

  /** MySQL moves its counter past every value that is inserted. */
  @Override
  public void continueAfter(Connection connection, TableId id, String column, long value) {}

  @Override
  public Optional<String> prepareCommit(Connection connection) {
    return Optional.empty();
  }

  @Override
  public boolean wasCommitted(Connection connection, String transaction) {
    throw new IllegalStateException("MySQL names no transaction, so none can be asked about");
  }
}
