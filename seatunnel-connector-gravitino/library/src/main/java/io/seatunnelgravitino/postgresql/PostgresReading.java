package io.seatunnelgravitino.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.jdbc.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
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
  public String readOnly() {
    // With row security off, a policy that would hide rows is an error rather than a partial copy.
    return "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY; SET row_security = off";
  }

  @Override
  public String select(String column, Type stored, @Nullable String nativeType) {
    // Money prints by locale. A column that column_types changed no longer tells its native type.
    boolean maybeMoney =
        "money".equals(nativeType) || (nativeType == null && stored instanceof Types.DecimalType);
    return maybeMoney ? column + "::numeric" : column;
  }

  @Override
  public void query(
      Connection connection, String sql, int fields, Consumer<byte[] @Nullable []> rows)
      throws SQLException {
    CopyOut copy =
        connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + sql + ") TO STDOUT");
    for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
      rows.accept(split(line, fields));
    }
  }

  /** One message is one row: fields apart by tabs, with backslash escapes, and a line feed. */
  private static byte[] @Nullable [] split(byte[] line, int count) {
    byte[][] fields = new byte[count][];
    int at = 0;
    for (int field = 0; field < count; field++, at++) {
      if (line[at] == '\\' && line[at + 1] == 'N') {
        at += 2;
        continue;
      }
      int start = at;
      int end = at;
      for (byte b = line[at]; b != '\t' && b != '\n'; b = line[++at]) {
        line[end++] = b == '\\' ? unescape(line[++at]) : b;
      }
      fields[field] = Arrays.copyOfRange(line, start, end);
    }
    return fields;
  }

  private static byte unescape(byte letter) {
    int control = "btnvfr".indexOf(letter);
    return control < 0 ? letter : (byte) ('\b' + control);
  }

  @Override
  public Function<byte[], Object> decoder(Type stored) {
    Function<String, Object> parser = PostgresText.parser(stored);
    return field -> parser.apply(new String(field, UTF_8));
  }

  @Override
  public String literal(byte[] field, Type stored) {
    return dialect.literal(new String(field, UTF_8));
  }
}
