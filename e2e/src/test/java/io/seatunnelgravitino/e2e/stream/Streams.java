package io.seatunnelgravitino.e2e.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.support.Await;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** What the tests of topics and files have in common. */
final class Streams {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  /** A column of each kind that PostgreSQL has, with values at their edges. */
  static final String WIDE_TABLE =
      """
      CREATE TABLE t (id bigint PRIMARY KEY, name text, price numeric(38,10), free numeric, f real,
        d double precision, ok boolean, day date, clock time, local timestamp, zoned timestamptz,
        raw bytea, tags text[], amounts numeric(5,2)[], doc jsonb, u uuid);
      INSERT INTO t VALUES
        (-9223372036854775808, E'a,"b"\\r\\n😀\\\\', 1234567890123456789012345678.0123456789, 1e-50, 0.1,
         0.30000000000000004, true, '0001-01-01', '23:59:59.999999', '2024-03-10 02:30:00.000001',
         '2024-11-03 06:30:00.5+00', '\\x00ff', '{"a,b",NULL,""}', '{1.50}', '"12"',
         '123e4567-e89b-12d3-a456-426614174000'),
        (2, '', 0, 'NaN', 'Infinity', '-0', false, NULL, NULL, NULL, NULL, '', '{}', NULL, '{"a": [1.10]}', NULL);
      INSERT INTO t (id) VALUES (3)
      """;

  private Streams() {}

  static String option(String key, Object value) {
    return key + " = \"" + value + "\"\n";
  }

  static String table(Schema schema, String name) {
    return option("table", schema.id(name));
  }

  /** A streaming job from a Gravitino source to a Gravitino sink. */
  static String stream(String env, String source, String sink) {
    return Suite.job(source, sink).replace("job.mode = BATCH", "job.mode = STREAMING\n" + env);
  }

  /** The rows of a query, or none while its table or column is not there. */
  static List<String> rowsSoFar(Schema schema, String query) {
    try {
      return schema.rows(query);
    } catch (IllegalStateException e) {
      if (e.getCause() instanceof SQLException sql && sql.getSQLState().matches("42P01|42703")) {
        return List.of();
      }
      throw e;
    }
  }

  static void awaitRows(Job job, Schema schema, String query, String... expected) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    Await.until(
        "the job ends",
        PATIENCE.multipliedBy(2),
        () ->
            rowsSoFar(schema, query).equals(List.of(expected))
                || System.nanoTime() > deadline
                || job.status().equals("FAILED"));
    if (job.status().equals("FAILED")) {
      job.await().assertSucceeded();
    }
    assertThat(schema.rows(query)).containsExactly(expected);
  }
}
