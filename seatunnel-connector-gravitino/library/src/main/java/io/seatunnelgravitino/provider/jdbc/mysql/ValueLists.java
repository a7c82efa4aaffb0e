package io.seatunnelgravitino.provider.jdbc.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.jdbc.ByteBuilder;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import io.seatunnelgravitino.provider.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** Rows as the constants of SQL statements, on a connection of {@link MysqlDialect}. */
final class ValueLists {
  /** Far under any usual max_allowed_packet. MySQL 8.4 takes a tenth longer over 32 or 512 KB. */
  private static final int STATEMENT_BYTES = 128 << 10;

  private static final byte[] NULL = "NULL".getBytes(UTF_8);

  private enum Quoting {
    /** Against a quoted number, a long would be compared as a double. */
    BARE,
    HEX,
    QUOTED
  }

  private final Quoting[] quotings;
  private final ByteBuilder sql = new ByteBuilder(1 << 10);

  private ValueLists(List<ColumnDefinition> columns) {
    quotings = columns.stream().map(ValueLists::quoting).toArray(Quoting[]::new);
  }

  private static Quoting quoting(ColumnDefinition column) {
    Type type = column.dataType();
    if (TypeKinds.isExactNumber(type) || type instanceof Types.BooleanType) {
      return Quoting.BARE;
    }
    return TypeKinds.isBytes(type) ? Quoting.HEX : Quoting.QUOTED;
  }

  /**
   * Runs as many statements as the rows need, each with some between the head and the tail.
   * Constants and not parameters: the driver would write the same text, at three times the cost.
   */
  static void execute(Connection connection, String head, EncodedRows rows, String tail)
      throws SQLException {
    ValueLists lists = new ValueLists(rows.columns());
    PackedRows.Cursor row = rows.rows().cursor();
    for (boolean more = row.next(); more; ) {
      lists.sql.setSize(0);
      lists.sql.add(head.getBytes(UTF_8));
      do {
        lists.add(row);
        more = row.next();
      } while (more && lists.sql.size() < STATEMENT_BYTES);
      // The last row's comma goes.
      lists.sql.setSize(lists.sql.size() - 1);
      Sql.execute(connection, lists.sql.add(tail.getBytes(UTF_8)).toString());
    }
  }

  private void add(PackedRows.Cursor row) {
    for (int field = 0; field < quotings.length; field++) {
      sql.add(field == 0 ? '(' : ',');
      if (row.isNull(field)) {
        sql.add(NULL);
      } else if (quotings[field] == Quoting.BARE) {
        addNumber(row.array(), row.start(field), row.length(field));
      } else if (quotings[field] == Quoting.HEX) {
        sql.add('x').add('\'').addHex(row.array(), row.start(field), row.length(field)).add('\'');
      } else {
        addQuoted(row.array(), row.start(field), row.length(field));
      }
    }
    sql.add(')').add(',');
  }

  /** Whatever a source sent for a number, only a number goes into the SQL without quotes. */
  private void addNumber(byte[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      byte b = text[i];
      if ((b < '0' || b > '9') && b != '.' && (b != '-' || i > start)) {
        addQuoted(text, start, length);
        return;
      }
    }
    sql.add(text, start, length);
  }

  private void addQuoted(byte[] text, int start, int length) {
    byte[] out = sql.reserve(2L * length + 2);
    int at = sql.size();
    out[at++] = '\'';
    for (int i = start; i < start + length; i++) {
      byte b = text[i];
      if (b == '\'' || b == '\\') {
        out[at++] = b;
      }
      out[at++] = b;
    }
    out[at++] = '\'';
    sql.setSize(at);
  }
}
