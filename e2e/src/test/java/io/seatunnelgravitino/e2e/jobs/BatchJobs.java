package io.seatunnelgravitino.e2e.jobs;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;

/** What the tests of a batch job's publication share. */
abstract class BatchJobs {
  static final String DATABASES = "io.seatunnelgravitino.e2e.jobs.Jobs#databases";
  static final String DROP_DATA = "data_save_mode = DROP_DATA\n";
  static final String RECREATE = "schema_save_mode = RECREATE_SCHEMA\n";
  static final String OLD_ROWS =
      "CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, -1), (-2, -2)";
  static final String SIZE = "SELECT count(*), sum(v) FROM t";

  static Schema numbers(int rows) {
    return Suite.postgresql()
        .newSchema()
        .sql(
            "CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t SELECT g, g FROM generate_series(1, %d) g"
                .formatted(rows));
  }

  static String job(String env, String source, String sink) {
    return Suite.job(source, sink).replace("BATCH", "BATCH\n" + env);
  }

  static String union(String first, String second, String sink) {
    return """
        env { job.mode = BATCH, job.retry.times = 1 }
        source {
          Gravitino { result_table_name = a, %s }
          Gravitino { result_table_name = b, %s }
        }
        sink { Gravitino { source_table_name = [a, b], %s } }"""
        .formatted(first, second, sink);
  }
}
