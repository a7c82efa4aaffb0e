package io.seatunnelgravitino.provider.jdbc.postgresql;

import com.google.common.collect.Lists;
import com.google.common.io.BaseEncoding;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.ByteBuilder;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/** COPY in PostgreSQL's binary format, which spares both servers the printing and the parsing. */
final class PostgresBinary implements Dialect.BinaryCopy {
  /** The signature, no flags and no extension. */
  private static final byte[] HEADER =
      BaseEncoding.base16().decode("5047434F50590AFF0D0A00" + "00000000" + "00000000");

  private static final byte[] TRAILER = {-1, -1};

  /** Types whose binary form is the same on every server version and under every setting. */
  private static final Pattern PORTABLE =
      Pattern.compile(
          "(boolean|smallint|integer|bigint|real|double precision|numeric|text|character( varying)?|bytea|uuid"
              + "|date|time|timestamp|jsonb?|inet|cidr|macaddr|bit( varying)?)"
              + "(\\([-\\d,]+\\))?( with(out)? time zone)?(\\[\\])?");

  /** Below this, the checks around a binary copy cost more than it saves. */
  private static final long MIN_TABLE_BYTES = 1 << 20;

  private final Dialect dialect;

  PostgresBinary(Dialect dialect) {
    this.dialect = dialect;
  }

  /** A domain is told by its base type, and has a definition, as a collation has. */
  @Override
  public boolean carries(ColumnDefinition column) {
    return column.nativeType() != null
        && PORTABLE.matcher(column.nativeType()).matches()
        && (column.typeDefinition() == null || column.typeDefinition().startsWith("collation "));
  }

  @Override
  public boolean isLarge(Connection connection, TableId id) throws SQLException {
    String size = "SELECT pg_table_size(?::regclass)";
    return Sql.query(connection, size, row -> row.getLong(1), dialect.quote(id)).get(0)
        >= MIN_TABLE_BYTES;
  }

  @Override
  public List<String> types(Connection connection, TableId id, List<String> columns)
      throws SQLException {
    Map<String, String> types =
        Sql.pairs(
            connection,
            "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = ?::regclass",
            dialect.quote(id));
    return Lists.transform(columns, column -> types.getOrDefault(column, ""));
  }

  /** One message is one row. The header comes with the first, and the trailer after the last. */
  @Override
  public void query(Connection connection, String sql, int fields, Consumer<PackedRows> blocks)
      throws SQLException {
    CopyOut copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("COPY (" + sql + ") TO STDOUT (FORMAT binary)");
    byte[] message = copy.readFromCopy();
    if (!Arrays.equals(HEADER, Arrays.copyOf(message, HEADER.length))) {
      throw new SQLException("the server's binary COPY starts with a header that is not known");
    }
    PackedRows rows = new PackedRows(fields);
    for (int start = HEADER.length; message != null; message = copy.readFromCopy(), start = 0) {
      if (message.length - start > TRAILER.length) {
        rows.addRow(message, start, message.length - start);
        rows = rows.passOnIfFull(blocks);
      }
    }
    blocks.accept(rows);
  }

  static void send(PackedRows rows, CopyIn copy) throws SQLException {
    copy.writeToCopy(HEADER, 0, HEADER.length);
    for (ByteBuilder chunk : rows.chunks()) {
      copy.writeToCopy(chunk.array(), 0, chunk.size());
    }
    copy.writeToCopy(TRAILER, 0, TRAILER.length);
  }
}
