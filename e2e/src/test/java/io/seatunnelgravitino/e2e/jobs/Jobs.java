package io.seatunnelgravitino.e2e.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of job files. */
final class Jobs {
  private Jobs() {}

  static String table(String id) {
    return "table = \"" + id + "\"\n";
  }

  static JobResult copy(Schema from, Schema to, String sinkOptions) {
    return Suite.run(table(from.id("t")), table(to.id("t")) + sinkOptions);
  }

  static JobResult copyAll(Schema from, Schema to, String sourceOptions, String sinkOptions) {
    return Suite.run(
        "tables = [\"" + from.id("*") + "\"]\n" + sourceOptions,
        table(to.id("${table_name}")) + sinkOptions);
  }

  /**
   * Rows from the stock FakeSource, each as {@code KIND value, value}, into the table {@code t}.
   */
  static JobResult fake(String schema, List<String> rows, Schema to, String sinkOptions) {
    String data =
        rows.stream()
            .map(row -> row.split(" ", 2))
            .map(row -> "{ kind = " + row[0] + ", fields = [" + row[1] + "] }")
            .collect(Collectors.joining(", "));
    return Suite.run(
        """
        env { job.mode = BATCH, job.retry.times = 0 }
        source { FakeSource { schema { %s }, rows = [%s] } }
        sink { Gravitino { %s %s } }
        """
            .formatted(schema, data, table(to.id("t")), sinkOptions));
  }

  /** Three slow tables go into one target, and the first and the last have the same key. */
  static void assertFindsARepeatedKeyAcrossCheckpoints(Schema to, String sinkOptions) {
    Schema from = Suite.postgresql().newSchema();
    Map.of("a", 1, "b", 2, "c", 1)
        .forEach(
            (name, key) ->
                from.sql(
                    "CREATE TABLE %s (id int PRIMARY KEY); INSERT INTO %<s VALUES (%d)"
                        .formatted(name, key)));
    String job =
        Suite.job(
            "tables = [\"%s\"], where = \"pg_sleep(1.2)::text = ''\"".formatted(from.id("*")),
            table(to.id("t")) + sinkOptions);

    assertThat(
            Suite.run(job.replace("BATCH", "BATCH, checkpoint.interval = 300, job.retry.times = 0"))
                .assertFailed())
        .contains("two incoming rows have the same value for the key");
  }

  static Stream<DatabaseCatalog> databases() {
    return Stream.of(Suite.postgresql(), Suite.mysql());
  }

  /** Each column of a PostgreSQL table as its DDL would have it. */
  static List<String> columns(Schema schema, String table) {
    return schema.rows(
        """
        SELECT attname || ' ' || format_type(atttypid, atttypmod) || CASE WHEN attnotnull THEN ' not null' ELSE '' END
          || CASE WHEN attidentity <> '' THEN ' identity' ELSE '' END || coalesce(' default ' || pg_get_expr(adbin, adrelid), '')
        FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = '"%s"'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
            .formatted(table));
  }
}
