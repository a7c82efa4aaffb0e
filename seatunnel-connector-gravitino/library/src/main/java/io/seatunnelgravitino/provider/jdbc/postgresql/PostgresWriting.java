package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.base.Strings;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes through COPY: straight into the table, or into a temporary one that is then merged. */
final class PostgresWriting implements Dialect.Writing {
  /** Up to here, rows as constants are quicker than making a table for them. */
  private static final int MAX_BYTES_AS_CONSTANTS = 16 << 10;

  private static final String BAD_VALUE = "22";

  private final Dialect dialect;

  PostgresWriting(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Function<Object, String> encoder(ColumnDefinition column) {
    if ("money".equals(column.nativeType()) && column.dataType() instanceof Types.DecimalType) {
      // Money counts the locale's smallest unit, which the C locale takes for a hundredth.
      int shift = TypeKinds.scale(column.dataType()) - 2;
      return value -> ((BigDecimal) value).movePointRight(shift).toPlainString();
    }
    return PostgresText.formatter(column.dataType());
  }

  @Override
  public void append(Connection connection, String table, EncodedRows rows) throws SQLException {
    CopyIn copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn(
                "COPY "
                    + table
                    + " ("
                    + dialect.quoteAll(rows.names())
                    + ") FROM STDIN"
                    + (rows.isBinary() ? " (FORMAT binary)" : ""));
    if (rows.isBinary()) {
      PostgresBinary.send(rows.rows(), copy);
    } else {
      CopyLines.send(rows, copy);
    }
    copy.endCopy();
  }

  @Override
  public void upsert(Connection connection, TablePlan plan, EncodedRows rows) throws SQLException {
    PostgresUpsert upsert = new PostgresUpsert(dialect, plan, rows.names());
    if (!rows.isBinary() && rows.rows().bytes() <= MAX_BYTES_AS_CONSTANTS) {
      try {
        Sql.execute(connection, upsert.ofConstants(rows));
      } catch (SQLException e) {
        if (Strings.nullToEmpty(e.getSQLState()).startsWith(BAD_VALUE)) {
          // The job is lost either way, but only COPY says in which column the value is.
          connection.rollback();
          stage(connection, plan, rows);
        }
        throw e;
      }
    } else {
      String stage = stage(connection, plan, rows);
      Sql.execute(connection, upsert.ofStage(stage, rows.rows().count()) + "; DROP TABLE " + stage);
    }
  }

  @Override
  public void delete(Connection connection, TablePlan plan, EncodedRows keys) throws SQLException {
    String stage = stage(connection, plan, keys);
    String key = dialect.quoteAll(plan.key());
    Sql.execute(
        connection,
        "ANALYZE "
            + stage
            + "; DELETE FROM "
            + dialect.quote(plan.id())
            + " WHERE ("
            + key
            + ") IN (SELECT "
            + key
            + " FROM "
            + stage
            + "); DROP TABLE "
            + stage);
  }

  /** A temporary table with the rows, and with the types that the target has at this moment. */
  private String stage(Connection connection, TablePlan plan, EncodedRows rows)
      throws SQLException {
    String stage = "pg_temp." + Sql.temporaryName("stage", plan.id());
    Sql.execute(connection, "CREATE TABLE " + stage + emptyCopy(plan, rows.names()));
    append(connection, stage, rows);
    return stage;
  }

  private String emptyCopy(TablePlan plan, List<String> columns) {
    return " AS SELECT "
        + dialect.quoteAll(columns)
        + " FROM "
        + dialect.quote(plan.id())
        + " WITH NO DATA";
  }

  @Override
  public String constant(PackedRows.Cursor row, int field, Type type) {
    if (row.isNull(field)) {
      return "NULL";
    }
    return dialect.literal(
        TypeKinds.isBytes(type) ? ValueText.of(type).apply(row.bytes(field)) : row.text(field));
  }

  /** Only a lone writer, in the key's order, appends to the index without searching it. */
  @Override
  public boolean takesTwoWriters(Connection connection, TableId id) {
    return false;
  }

  @Override
  public boolean isDuplicateKey(SQLException e) {
    return "23505".equals(e.getSQLState());
  }

  @Override
  public String truncate(Connection connection, TableId id) throws SQLException {
    return "TRUNCATE TABLE " + dialect.publishing().constraints(connection, id).ownRows;
  }

  @Override
  public void continueAfter(Connection connection, TableId id, String column, long value)
      throws SQLException {
    String table = dialect.quote(id);
    // The sequence that the column owns, or one that its default only calls.
    Map<String, String> sequences =
        Sql.pairs(
            connection,
            "SELECT seqrelid::regclass::text, least(seqmax, ?) FROM pg_sequence"
                + " WHERE seqincrement > 0 AND (seqrelid = pg_get_serial_sequence(?, ?)::regclass OR seqrelid IN ("
                + " SELECT refobjid FROM pg_depend JOIN pg_attrdef d ON classid = 'pg_attrdef'::regclass AND objid = d.oid"
                + " JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE adrelid = ?::regclass AND attname = ?))",
            value,
            table,
            column,
            table,
            column);
    for (Map.Entry<String, String> sequence : sequences.entrySet()) {
      // Under a lock, or a parallel writer with a lower value could set the sequence back.
      String name = dialect.literal(sequence.getKey()) + "::regclass";
      Sql.execute(
          connection,
          "SELECT pg_advisory_xact_lock("
              + name
              + "::bigint); SELECT setval("
              + name
              + ", "
              + sequence.getValue()
              + ") FROM "
              + sequence.getKey()
              + " WHERE last_value <= "
              + sequence.getValue());
    }
  }
}
