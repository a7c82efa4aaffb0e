package io.seatunnelgravitino.provider.jdbc.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.convert.value.SourceText;
import io.seatunnelgravitino.convert.value.TimeText;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.jdbc.Dialect;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Streams rows as the server prints them, so that the driver interprets no value. */
final class MysqlReading implements Dialect.Reading {
  private final Dialect dialect;

  MysqlReading(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Map<TableId, String> withoutRowsOfOthers(Connection connection, Set<TableId> tables) {
    return ImmutableMap.of();
  }

  @Override
  public String select(String column, Type stored, @Nullable String nativeType) {
    // A float prints only six digits, and a bit prints as a byte.
    if (stored instanceof Types.FloatType) {
      return column + " * 1e0";
    }
    return stored instanceof Types.BooleanType ? column + " + 0" : column;
  }

  @Override
  public String selectBytes(String column) {
    return column;
  }

  @Override
  public void query(Connection connection, String sql, int fields, Consumer<PackedRows> blocks)
      throws SQLException {
    // Not closed on failure: that would first read the rest of the rows. The connection is aborted.
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(Integer.MIN_VALUE);
    ResultSet result = statement.executeQuery(sql);
    PackedRows rows = new PackedRows(fields);
    while (result.next()) {
      rows.startRow();
      for (int field = 1; field <= fields; field++) {
        rows.addField(result.getBytes(field));
      }
      rows = rows.passOnIfFull(blocks);
    }
    statement.close();
    blocks.accept(rows);
  }

  @Override
  public Dialect.FieldDecoder decoder(Type stored) {
    if (TypeKinds.isBytes(stored)) {
      return PackedRows.Cursor::bytes;
    }
    Function<String, Object> parser = parser(stored);
    return (row, field) -> parser.apply(text(row, field));
  }

  /** MySQL stores halves of surrogate pairs, which would come out as replacement characters. */
  private static String text(PackedRows.Cursor row, int field) {
    String text = row.text(field);
    if (text.indexOf('\uFFFD') >= 0 && !Utf8.isWellFormed(row.bytes(field))) {
      throw new Refusal("a value is not valid Unicode.", Types.BinaryType.get().simpleString());
    }
    return text;
  }

  static Function<String, Object> parser(Type stored) {
    // The session's zone is UTC.
    return TypeKinds.isInstant(stored) ? TimeText::parseTimestamp : SourceText.parser(stored);
  }

  @Override
  public String literal(byte[] field, Type stored) {
    if (TypeKinds.isBytes(stored)) {
      return MysqlDialect.literal(field);
    }
    // Against a quoted number, a long would be compared as a double.
    String text = new String(field, UTF_8);
    return TypeKinds.isExactNumber(stored)
        ? new BigDecimal(text).toPlainString()
        : dialect.literal(text);
  }
}
