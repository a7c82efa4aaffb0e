package io.seatunnelgravitino.e2e.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.jobs.ChangeCapture;
import io.seatunnelgravitino.e2e.matrix.LakePlace;
import io.seatunnelgravitino.e2e.stream.Fileset;
import io.seatunnelgravitino.e2e.stream.Topic;
import io.seatunnelgravitino.e2e.upgrade.Scenario.Remainder;
import java.util.stream.IntStream;

/** Jobs that between them leave every kind of state in a savepoint. */
final class Scenarios {
  private static final String BATCH = "job.mode = BATCH";
  private static final int FILE_ROWS = 40_000;

  /** A database reader stops only between two ranges, and a range has at least 10,000 rows. */
  private static final int TABLE_ROWS = 160_000;

  private Scenarios() {}

  /** A speed limit would turn the direct copy off, so the query itself is slow. */
  static Remainder directCopy(Engine released) {
    String slow = "where = \"id % 1000 <> 0 OR pg_sleep(0.03)::text = ''\"";
    return new Copy(
            TABLE_ROWS, BATCH, Endpoint.table(filled(TABLE_ROWS)) + slow, Endpoint.database())
        .stopOn(released, "");
  }

  static Remainder parallelDatabaseCopy(Engine released) {
    String source = Endpoint.table(filled(TABLE_ROWS));
    return new Copy(
            TABLE_ROWS,
            BATCH + ", parallelism = 2",
            source,
            Endpoint.database().replacedBy("data_save_mode = DROP_DATA"))
        .stopOn(released, rowsPerSecond(10_000));
  }

  static Remainder csvIntoJson(Engine released) {
    Fileset csv =
        Fileset.create()
            .with("a.csv", csv(1, FILE_ROWS / 2))
            .with("b.csv", csv(FILE_ROWS / 2 + 1, FILE_ROWS));
    String source = Endpoint.fileset(csv, "csv").options();
    return new Copy(FILE_ROWS, BATCH, source, Endpoint.fileset(Fileset.create(), "json"))
        .stopOn(released, rowsPerSecond(3_000));
  }

  static Remainder parquetIntoParquet(Engine released) {
    Endpoint source = Endpoint.fileset(Fileset.create(), "parquet");
    Schema rows = filled(FILE_ROWS);
    // Several files, since the stock reader cannot stop within one.
    for (int file = 0; file < 8; file++) {
      String part = Endpoint.table(rows) + "where = \"id % 8 = " + file + "\"";
      released.run(Suite.job(part, source.options())).assertSucceeded();
    }
    return new Copy(
            FILE_ROWS, BATCH, source.options(), Endpoint.fileset(Fileset.create(), "parquet"))
        .stopOn(released, rowsPerSecond(3_000));
  }

  static Remainder topicIntoTopic(Engine released) {
    Topic source =
        Topic.create(2)
            .send(
                IntStream.rangeClosed(1, FILE_ROWS)
                    .mapToObj(n -> "{'id': " + n + ", 'name': 'n" + n + "'}")
                    .toArray(String[]::new));
    return new Copy(
            FILE_ROWS,
            "job.mode = STREAMING",
            Endpoint.topic(source).options(),
            Endpoint.topic(Topic.create(1)))
        .stopOn(released, rowsPerSecond(2_000));
  }

  static Remainder lakeCopy(Engine released, LakePlace from, LakePlace to) {
    String source = Endpoint.lake(from).options();
    released.run(Suite.job(Endpoint.table(filled(FILE_ROWS)), source)).assertSucceeded();
    return new Copy(
            FILE_ROWS,
            BATCH,
            source,
            Endpoint.lake(to).replacedBy("schema_save_mode = RECREATE_SCHEMA"))
        .stopOn(released, rowsPerSecond(3_000));
  }

  static Remainder stockJdbc(Engine released) {
    Schema from = filled(FILE_ROWS);
    String splits =
        "query = \"SELECT * FROM %s.t\", partition_column = id, partition_num = 20"
            .formatted(from.name());
    return new Copy(FILE_ROWS, BATCH, Endpoint.stockJdbc(from, splits), Endpoint.stockJdbcSink())
        .stopOn(released, rowsPerSecond(3_000));
  }

  static Remainder changeCapture(Engine released) {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)");
    Schema to = Suite.postgresql().missingSchema();
    ChangeCapture capture = new ChangeCapture(from, to);
    capture.assumeSupported();
    String text = capture.job("primary_keys = []");
    try (Job job = released.submit(text)) {
      capture.awaitRows(job, "1");
      // The source reports no change of columns until it has moved on to the binary log.
      from.sql("INSERT INTO t VALUES (2)");
      capture.awaitRows(job, "1", "2");
      from.sql("ALTER TABLE t ADD COLUMN name varchar(9); INSERT INTO t VALUES (3, 'before')");
      capture.awaitRows(job, "1|NULL", "2|NULL", "3|before");
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      from.sql("INSERT INTO t VALUES (4, 'stopped')");
      assertThat(to.rows("TABLE t")).as("rows at the savepoint").hasSize(3);

      return current -> {
        try (Job restored = job.restoreOn(current, text)) {
          from.sql("INSERT INTO t VALUES (5, 'after')");
          restored.awaitUntil("the last row", () -> to.rows("TABLE t").contains("5|after"));
        }
        assertThat(to.rows("SELECT * FROM t ORDER BY id"))
            .containsExactly("1|NULL", "2|NULL", "3|before", "4|stopped", "5|after");
      };
    }
  }

  private static Schema filled(int rows) {
    return Endpoint.newTable()
        .sql(
            "INSERT INTO t SELECT g, 'n' || g FROM generate_series(1, %d) g; ALTER TABLE t ADD PRIMARY KEY (id); ANALYZE t"
                .formatted(rows));
  }

  private static String csv(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> n + ",n" + n + "\n")
        .collect(joining("", "id,name\n", ""));
  }

  private static String rowsPerSecond(int limit) {
    return "read_limit.rows_per_second = " + limit;
  }
}
