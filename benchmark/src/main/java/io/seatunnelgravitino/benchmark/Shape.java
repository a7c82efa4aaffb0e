package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.e2e.Schema;
import java.util.Locale;

/** PostgreSQL tables unlike {@link Orders}, which is the one that the connector is tuned on. */
enum Shape {
  NARROW("two integers", 2_000_000, "id", "i AS id, (i % 977)::int AS n"),
  WIDE("201 columns", 50_000, "id", "i AS id, " + Columns.mixed(200)),
  LARGE_TEXT(
      "100 kB of text each",
      2_000,
      "id",
      "i AS id, repeat(md5(i::text) || E' \"é\", \\u4e16\\u754c\\t\\n tail', 2000) AS body"),
  LARGE_BINARY(
      "100 kB of bytes each",
      2_000,
      "id",
      "i AS id, decode(repeat(md5(i::text), 6250), 'hex') body"),
  STRING_KEY("random string key", 500_000, "id", "md5(i::text) AS id, " + Columns.mixed(5)),
  COMPOSITE_KEY(
      "key of two columns, the first with 3 values",
      500_000,
      "tenant, id",
      "(i % 3)::int AS tenant, i AS id, " + Columns.mixed(5)),
  SKEWED_KEY(
      "99% of the keys in a millionth of their range",
      500_000,
      "id",
      "CASE WHEN i % 100 = 0 THEN i * 1000003 ELSE -i END AS id, " + Columns.mixed(5));

  private static final int LARGE_VALUE_BATCH_ROWS = 100;

  private final String description;
  private final int rows;
  private final String key;
  private final String selectList;

  Shape(String description, int rows, String key, String selectList) {
    this.description = description;
    this.rows = rows;
    this.key = key;
    this.selectList = selectList;
  }

  String caseName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String description() {
    return description;
  }

  int rows() {
    return rows;
  }

  Schema generate(int count) {
    return Databases.generate(selectList, key, count);
  }

  /** The fastest stock job that gives the right rows. */
  LocalJob stock(Schema from, Schema to, int count) {
    // It cannot create a table with a composite key, so it is given every table.
    Databases.createLike(from, to);
    int batchRows =
        switch (this) {
          case LARGE_TEXT, LARGE_BINARY -> LARGE_VALUE_BATCH_ROWS;
          case WIDE -> StockJdbc.BATCH_ROWS / 10;
          case NARROW, STRING_KEY, COMPOSITE_KEY, SKEWED_KEY -> StockJdbc.BATCH_ROWS;
        };
    // Its COPY stores bytes as their Base64 text.
    String howToWrite = this == LARGE_BINARY ? StockJdbc.INSERT : StockJdbc.COPY;
    return StockJdbc.best(from, to, count, batchRows, howToWrite);
  }
}
