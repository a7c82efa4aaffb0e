package io.seatunnelgravitino.benchmark;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.e2e.Schema;
import java.util.Map;

/** The blocks of the stock Jdbc connector, and the settings that make it fastest. */
final class StockJdbc {
  static final String BEST = "Stock Jdbc at its best";
  static final int BEST_PARALLELISM = Runtime.getRuntime().availableProcessors();
  static final int BATCH_ROWS = 10_000;
  static final String COPY = "use_copy_statement = true";
  static final String INSERT = "support_upsert_by_insert_only = true";
  static final String UPSERT = "enable_upsert = true";

  private StockJdbc() {}

  static LocalJob byDefault(Schema from, Schema to) {
    return LocalJob.of(source(from, tablePath(from, "t")), sink(to, "t", "", ""));
  }

  /** Few large splits, large fetches and batches, and a task for each core. */
  static LocalJob best(Schema from, Schema to, int rows, int batchRows, String howToWrite) {
    String reading =
        "%s, split.size = %d, fetch_size = %d"
            .formatted(tablePath(from, "t"), Math.max(1, rows / (2 * BEST_PARALLELISM)), batchRows);
    return LocalJob.of(source(from, reading), bestSink(to, batchRows, howToWrite))
        .withParallelism(BEST_PARALLELISM);
  }

  static String bestSink(Schema to, int batchRows, String howToWrite) {
    String rewrite = Databases.isMysql(to) ? "rewriteBatchedStatements" : "reWriteBatchedInserts";
    return sink(to, "t", "?" + rewrite + "=true", "batch_size = " + batchRows + ", " + howToWrite);
  }

  static String source(Schema from, String options) {
    return "Jdbc { %s, %s }".formatted(connection(from, ""), options);
  }

  static String sink(Schema to, String table, String urlQuery, String options) {
    return "Jdbc { %s, generate_sink_sql = true, database = \"%s\", table = \"%s\"\n%s }"
        .formatted(connection(to, urlQuery), database(to), inDatabase(to, table), options);
  }

  static String tablePath(Schema schema, String table) {
    return "table_path = \"%s.%s\"".formatted(database(schema), inDatabase(schema, table));
  }

  private static String inDatabase(Schema schema, String table) {
    return Databases.isMysql(schema) ? table : schema.name() + "." + table;
  }

  static String database(Schema schema) {
    return schema
        .catalog()
        .database()
        .catalogProperties()
        .getOrDefault("jdbc-database", schema.name());
  }

  private static String connection(Schema schema, String urlQuery) {
    Map<String, String> properties = schema.catalog().database().catalogProperties();
    String url =
        properties.get("jdbc-url") + (Databases.isMysql(schema) ? "/" + schema.name() : "");
    return Hocon.settings(
        Map.of(
            "url", url + urlQuery,
            "driver", requireNonNull(properties.get("jdbc-driver")),
            "user", requireNonNull(properties.get("jdbc-user")),
            "password", requireNonNull(properties.get("jdbc-password"))));
  }
}
