package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Mysql;
import java.util.function.Function;

/** What the cases do to databases between the timed runs. */
final class Databases {
  /** The name of the table in every schema that has only one. */
  static final String TABLE = "t";

  private Databases() {}

  static boolean isMysql(Schema schema) {
    return schema.catalog().database() instanceof Mysql;
  }

  /** Writes out what PostgreSQL still owes, so that no run pays for the one before. */
  static void settle() {
    Suite.postgresql().database().execute("public", "CHECKPOINT");
  }

  /** A new PostgreSQL schema with the table, filled by a select list over {@code i}, 1 to rows. */
  static Schema generate(String selectList, String key, int rows) {
    return Suite.postgresql()
        .newSchema()
        .sql(
            """
            CREATE UNLOGGED TABLE t AS SELECT %s FROM generate_series(1::bigint, %d) i;
            ALTER TABLE t ADD PRIMARY KEY (%s)
            """
                .formatted(selectList, rows, key))
        .sql("VACUUM ANALYZE t");
  }

  /** Makes an empty table like that of another PostgreSQL schema, with its key. */
  static Schema createLike(Schema model, Schema target) {
    return target.sql("CREATE TABLE t (LIKE %s.t INCLUDING INDEXES)".formatted(model.name()));
  }

  /** The query for a PostgreSQL table's count of rows and the sum of their hashes. */
  static String digestQuery(String table) {
    return "SELECT count(*), sum(hash_record_extended(r, 0)) FROM " + table + " r";
  }

  static String digest(Schema postgresql) {
    return postgresql.row(digestQuery(TABLE));
  }

  /** Times a run into the target, checks the rows that it left and drops them. */
  static Measurement checked(
      Schema target,
      Function<Schema, Measurement> run,
      Function<Schema, String> digest,
      String expected) {
    try {
      Measurement measurement = run.apply(target);
      NoResult.unlessEqual(expected, digest.apply(target));
      return measurement;
    } finally {
      drop(target);
    }
  }

  static void drop(Schema schema) {
    schema.sql("DROP TABLE IF EXISTS t");
  }
}
