package io.seatunnelgravitino.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The usual table: six columns and a primary key, in types that the stock connectors carry too. */
final class Orders {
  static final int USUAL_ROWS = 2_000_000;
  static final List<String> COLUMNS =
      List.of("id", "customer", "name", "amount", "placed_at", "note");

  /** What a user of the stock connectors writes by hand. */
  static final String STOCK_SCHEMA =
      """
      schema { fields {
        id = bigint, customer = int, name = string, amount = "decimal(12,2)"
        placed_at = timestamp, note = string
      } }
      """;

  private Orders() {}

  static Schema inPostgresql(int rows) {
    return Databases.generate(
        """
        i AS id, (i * 7919 % 100003)::int AS customer,
        ('customer ' || i * 31 % 100003)::varchar(40) AS name,
        (i * 104729 % 10000000 * 0.01)::numeric(12,2) AS amount,
        (timestamp '2024-01-01' + i * interval '1.001 second')::timestamp(3) AS placed_at,
        CASE WHEN i % 10 > 0 THEN md5(i::text) END AS note
        """,
        "id", rows);
  }

  static Schema inMysql(int rows) {
    return Suite.mysql()
        .newSchema()
        .sql(
            """
            CREATE TABLE t (id bigint PRIMARY KEY, customer int, name varchar(40),
              amount decimal(12,2), placed_at datetime(3), note text);
            INSERT INTO t
            WITH RECURSIVE n (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM n WHERE k < 999)
            SELECT i, i * 7919 MOD 100003, concat('customer ', i * 31 MOD 100003),
              i * 104729 MOD 10000000 * 0.01,
              timestamp '2024-01-01 00:00:00' + INTERVAL i * 1001000 MICROSECOND,
              CASE WHEN i MOD 10 > 0 THEN md5(i) END
            FROM (SELECT a.k * 1000000 + b.k * 1000 + c.k + 1 AS i FROM n a, n b, n c
              WHERE a.k <= %1$d DIV 1000000 AND b.k <= %1$d DIV 1000) numbers
            WHERE i <= %1$d ORDER BY i;
            ANALYZE TABLE t
            """
                .formatted(rows));
  }

  /** The count of rows and the sum of their hashes, alike in PostgreSQL, MySQL and Java. */
  static String digest(Schema schema) {
    String hash = "left(md5(concat_ws('|', id, customer, name, amount, %s, note)), 8)";
    String number =
        Databases.isMysql(schema)
            ? "cast(conv(%s, 16, 10) AS unsigned)"
                .formatted(hash.formatted("date_format(placed_at, '%Y%m%d%H%i%s%f')"))
            : "('x' || %s)::bit(32)::bigint"
                .formatted(hash.formatted("to_char(placed_at, 'YYYYMMDDHH24MISSUS')"));
    return schema.row("SELECT count(*), sum(" + number + ") FROM t");
  }

  /** {@link Orders#digest} of rows that no database holds. */
  static final class Digest {
    private static final DateTimeFormatter TIME =
        DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSSSSS");
    private final MessageDigest md5 = Unchecked.get(() -> MessageDigest.getInstance("MD5"));
    private long count;
    private long sum;

    /** Adds a row, given the value of each column by name. */
    void add(Function<String, @Nullable Object> row) {
      StringJoiner text = new StringJoiner("|");
      for (String column : COLUMNS) {
        Object value = row.apply(column);
        if (value instanceof TemporalAccessor time) {
          text.add(TIME.format(time));
        } else if (value != null) {
          text.add(value.toString());
        }
      }
      count++;
      byte[] hash = md5.digest(text.toString().getBytes(UTF_8));
      sum += Integer.toUnsignedLong(ByteBuffer.wrap(hash).getInt());
    }

    @Override
    public String toString() {
      return count + "|" + sum;
    }
  }
}
