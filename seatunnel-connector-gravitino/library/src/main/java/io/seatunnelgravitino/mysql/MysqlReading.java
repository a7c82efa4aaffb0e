package io.seatunnelgravitino.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.engine.Instants;
import io.seatunnelgravitino.jdbc.Dialect;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.value.SourceText;
import io.seatunnelgravitino.value.TimeText;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
  public String readOnly() {
    return "SET SESSION TRANSACTION READ ONLY";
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
  public void query(
      Connection connection, String sql, int count, Consumer<byte[] @Nullable []> rows)
      throws SQLException {
    // Not closed on failure: that would first read the rest of the rows. The connection is aborted.
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(Integer.MIN_VALUE);
    ResultSet result = statement.executeQuery(sql);
    while (result.next()) {
      byte[][] fields = new byte[count][];
      for (int i = 0; i < count; i++) {
        fields[i] = result.getBytes(i + 1);
      }
      rows.accept(fields);
    }
    statement.close();
  }

  @Override
  public Function<byte[], Object> decoder(Type stored) {
    if (TypeKinds.isBytes(stored)) {
      return field -> field;
    }
    Function<String, Object> parser = parser(stored);
    return field -> parser.apply(new String(field, UTF_8));
  }

  static Function<String, Object> parser(Type stored) {
    // The session's zone is UTC.
    return TypeKinds.isInstant(stored)
        ? text -> Instants.fromUtc(TimeText.parseTimestamp(text))
        : SourceText.parser(stored);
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
