package io.seatunnelgravitino.provider.jdbc.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads through COPY, which streams and leaves every value as PostgreSQL prints it. */
final class PostgresReading implements Dialect.Reading {
  private final Dialect dialect;

  PostgresReading(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Map<TableId, String> withoutRowsOfOthers(Connection connection, Set<TableId> tables)
      throws SQLException {
    return PostgresInheritance.withoutRowsOfOthers(connection, dialect, tables);
  }

  @Override
  public String select(String column, Type stored, @Nullable String nativeType) {
    // Money prints by locale. A column that column_types changed no longer tells its native type.
    boolean maybeMoney =
        "money".equals(nativeType) || (nativeType == null && stored instanceof Types.DecimalType);
    return maybeMoney ? column + "::numeric" : column;
  }

  /** A cast to text would drop a char's padding, and IS NULL would take a row of NULLs for none. */
  @Override
  public String selectBytes(String column) {
    return String.format(
        "CASE num_nulls(%s) WHEN 0 THEN convert_to(concat(%<s),"
            + " (CASE getdatabaseencoding() WHEN 'SQL_ASCII' THEN 'SQL_ASCII' ELSE 'UTF8' END)::name) END",
        column);
  }

  /** One message is one row. */
  @Override
  public void query(Connection connection, String sql, int fields, Consumer<PackedRows> blocks)
      throws SQLException {
    CopyOut copy =
        connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + sql + ") TO STDOUT");
    PackedRows rows = new PackedRows(fields);
    for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
      CopyLines.read(line, fields, rows);
      rows = rows.passOnIfFull(blocks);
    }
    blocks.accept(rows);
  }

  @Override
  public Dialect.FieldDecoder decoder(Type stored) {
    Function<String, Object> parser = PostgresText.parser(stored);
    return (row, field) -> parser.apply(row.text(field));
  }

  @Override
  public String literal(byte[] field, Type stored) {
    return dialect.literal(new String(field, UTF_8));
  }
}
