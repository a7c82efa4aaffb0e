package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.standin.Json;
import io.seatunnelgravitino.e2e.support.Await;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows that go from our reader to our writer in blocks, and the jobs in which they must not. */
class BlocksIT {
  private static final String NUMBERS =
      """
      CREATE TABLE t (id bigint PRIMARY KEY, amount numeric(12,2));
      INSERT INTO t SELECT g, g * 0.01 FROM generate_series(1, %d) g""";
  private static final String DIGEST =
      "SELECT count(*), md5(string_agg(t::text, ',' ORDER BY t::text)) FROM t";

  private final Schema from = Suite.postgresql().newSchema();
  private final Schema to = Suite.postgresql().newSchema();
  private final String source = table(from.id("t"));
  private final String sink = table(to.id("t"));

  @Test
  void aBinaryCopyKeepsEveryValueAndItsRerunMendsTheChangedRows() {
    from.sql(
        """
        CREATE TABLE t (
          id serial PRIMARY KEY, flag boolean, small smallint, f4 real, f8 float8, n numeric(20,4), free numeric,
          word varchar(20), padded char(5), body text COLLATE "C", blob bytea, u uuid, d date, tod time(3), zoned timetz,
          ts timestamp, tz timestamptz, doc json, docb jsonb, ip inet, bits varbit(9), list int[], words text[]);
        INSERT INTO t SELECT g, g % 2 = 0, -g % 100, g / 7.0, g / 3.0, g / 16.0, g / 7.0, E'é\\t' || g, 'a', repeat('世\\', g % 9),
          sha256(g::text::bytea), md5(g::text)::uuid, date '0001-01-01' + g - 400, time '12:00' + g * interval '1 ms', '01:02+05:30',
          timestamp '2024-03-10 02:30' + g * interval '1 us', to_timestamp(g * 999.5), '{"b": 1,  "a": 2}', '[1.50]', '10.1.0.0/16',
          B'101', ARRAY[g, NULL], ARRAY['', 'NULL', NULL] FROM generate_series(1, 25000) g;
        INSERT INTO t (id) VALUES (-5);
        INSERT INTO t (id, f8, n, d, tod, tz, list) VALUES (70000, '-0', 'NaN', 'infinity', '24:00', '-infinity', '{{1,2},{3,4}}')""");

    assertThat(Suite.run(source, sink).assertSucceeded().log()).contains("in binary blocks");
    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
    assertThat(to.row("SELECT nextval(pg_get_serial_sequence('t', 'id'))")).isEqualTo("70001");

    String version = "SELECT xmin, ctid FROM t WHERE id = 2";
    String untouched = to.row(version);
    to.sql(
        "UPDATE t SET free = free * 1.0 WHERE id % 7 = 0; UPDATE t SET word = NULL WHERE id % 11 = 0; DELETE FROM t WHERE id % 13 = 0");
    Suite.run(source, sink).assertSucceeded();

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
    assertThat(to.row(version)).isEqualTo(untouched);
  }

  @Test
  void aRerunFindsRowsInAnyOrderOfACompositeKey() {
    from.sql(
        """
        CREATE TABLE t (word text, n int, note text, PRIMARY KEY (n, word));
        INSERT INTO t SELECT md5(g::text), g % 3, 'new' FROM generate_series(1, 30000) g""");
    to.sql(
        """
        CREATE TABLE t (word text, n int, note text, PRIMARY KEY (n, word));
        INSERT INTO t SELECT md5(g::text), g % 3, CASE WHEN g % 4 = 0 THEN 'new' END FROM generate_series(1, 20000) g""");

    Suite.run(source, sink).assertSucceeded();

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  @Test
  void aLargeUpsertKeepsTheOrderInWhichAUniqueValueIsPassedOn() {
    String table = "CREATE TABLE t (id int PRIMARY KEY, seat int UNIQUE, pad text);";
    from.sql(
        table + "INSERT INTO t SELECT g, g + 1, md5(g::text) FROM generate_series(5000, 1, -1) g");
    to.sql(table + "INSERT INTO t SELECT g, g FROM generate_series(1, 5000) g");

    Suite.run(source, sink).assertSucceeded();

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  @Test
  void aSmallUpsertNamesTheColumnOfAValueThatOnlyTheServerRefuses() {
    from.sql(
        "CREATE TABLE t (id int PRIMARY KEY, address text); INSERT INTO t VALUES (1, '10.0.0.1')");
    String asInet = sink + "column_types { address = \"external(inet)\" }";
    Suite.run(source, asInet).assertSucceeded();
    // So that the append is refused for its key, before the server reaches the bad value.
    from.sql(
        "INSERT INTO t SELECT g, '::1' FROM generate_series(2, 1000) g; INSERT INTO t VALUES (1001, 'x')");

    assertThat(Suite.run(source, asInet).assertFailed()).contains("column address", "inet");
  }

  @Test
  @Timeout(60)
  void aWriterThatFailsOnOneTableStopsAReaderThatIsOnTheNext() {
    from.sql(NUMBERS.formatted(300_000)).sql("CREATE TABLE a (n int); INSERT INTO a VALUES (NULL)");
    to.sql("CREATE TABLE a (n int NOT NULL)");

    assertThat(Jobs.copyAll(from, to, "", "schema_evolution = ignore").assertFailed())
        .contains(to.id("a"), "a row has NULL");
  }

  @Test
  void aSourceColumnThatGainsDigitsAfterPlanningIsNotRounded() {
    from.sql(NUMBERS.formatted(12_000));
    String widen =
        "ALTER TABLE %1$s.t ALTER amount TYPE numeric(12,4); UPDATE %1$s.t SET amount = 1.2345 WHERE id = 7"
            .formatted(from.name());

    assertThat(
            Suite.run(
                    source,
                    sink + "data_save_mode = CUSTOM_PROCESSING, custom_sql = \"" + widen + "\"")
                .assertFailed())
        .contains("column amount", "1.2345", "does not fit");
  }

  @Test
  void aTargetColumnThatChangesUnderTheJobGetsNoBytesOfAnotherType() throws SQLException {
    from.sql(NUMBERS.formatted(50_000));
    // Holds up the read of the third range, and not the queries that cut the table into ranges.
    String gated =
        source
            + "where = \"id <> 30003 OR current_query() ~ 'OFF[S]ET'"
            + " OR pg_advisory_xact_lock_shared(4711)::text = ''\"";
    try (Connection gate = from.catalog().database().connect(from.name());
        Statement lock = gate.createStatement()) {
      lock.execute("SELECT pg_advisory_lock(4711)");
      try (Job job =
          Suite.engine()
              .submit(Suite.job(gated, sink).replace("BATCH", "BATCH, job.retry.times = 0"))) {
        Await.until(
            "two ranges are read", Duration.ofMinutes(1), () -> job.log().contains("part 2 of"));
        to.sql("ALTER TABLE t ALTER id TYPE float8");
        lock.execute("SELECT pg_advisory_unlock(4711)");

        assertThat(job.await().assertFailed()).contains("type was changed while the job wrote");
      }
    }
    assertThat(to.row("SELECT count(*) FROM t")).isEqualTo("0");
  }

  @Test
  void aSavepointWithinATableLosesAndRepeatsNoRow() {
    from.sql(NUMBERS.formatted(160_000));
    String text =
        Suite.job(
                source
                    + "snapshot = per_range, where = \"id % 5000 <> 0 OR pg_sleep(0.05)::text = ''\"",
                sink + "primary_keys = []")
            .replace("BATCH", "BATCH, checkpoint.interval = 60000");

    try (Job job = Suite.engine().submit(text)) {
      Await.until("a range is read", Duration.ofMinutes(1), () -> job.log().contains("part 1 of"));
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(Integer.parseInt(to.row("SELECT count(*) FROM " + to.tables().get(0))))
          .as("staged rows")
          .isBetween(10_000, 159_999);

      job.restore(text).await().assertSucceeded();
    }

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  @Test
  void theEnginesMetricsCountRowsAndNotBlocks() throws IOException {
    from.sql(NUMBERS.formatted(25_000));

    try (Job job = Suite.engine().submit(Suite.job(source, sink))) {
      assertThat(job.await().assertSucceeded().log()).contains("in binary blocks");

      JsonNode metrics = Json.MAPPER.readTree(job.metrics());
      for (String name : List.of("SourceReceivedCount", "SinkWriteCount")) {
        assertThat(metrics.path(name).at("/0/value").asInt()).isEqualTo(25_000);
        assertThat(metrics.path(name + "#" + from.name() + ".t").at("/0/value").asInt())
            .isEqualTo(25_000);
      }
    }
  }

  @Test
  void theNewestEngineTakesBlocksAndCountsTheirRows() {
    from.sql(NUMBERS.formatted(25_000));

    String log =
        Suite.newestHome()
            .runLocal(Suite.job(source, sink), Suite.gravitino().environment())
            .assertSucceeded()
            .log();

    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
    assertThat(log)
        .contains("in binary blocks")
        .containsPattern("Total Read Count +: +25000")
        .containsPattern("Total Write Count +: +25000");
  }

  static Stream<Named<String>> jobsThatNeedEachRow() {
    String plain = "source { Gravitino { SOURCE result_table_name = a } }\n";
    String copy = "Gravitino { SINK source_table_name = a }\n";
    return Stream.of(
        Named.of("a second sink", plain + "sink { " + copy + "Console { source_table_name = a } }"),
        Named.of(
            "a speed limit",
            "env { read_limit.rows_per_second = 100000 }\n" + plain + "sink { " + copy + "}"),
        Named.of(
            "direct_copy = false",
            plain.replace("SOURCE", "SOURCE direct_copy = false,") + "sink { " + copy + "}"),
        Named.of(
            "several writers", plain + "sink { Gravitino { SINK multi_table_sink_replica = 2 } }"),
        Named.of(
            "a transform",
            plain
                + "transform { FilterRowKind { source_table_name = a, result_table_name = b, include_kinds = [INSERT] } }\n"
                + "sink { Gravitino { SINK source_table_name = b } }"));
  }

  @ParameterizedTest
  @MethodSource("jobsThatNeedEachRow")
  void rowsGoOneByOneWhereTheEngineHasAUseForThem(String job) {
    from.sql(NUMBERS.formatted(300));

    JobResult result =
        Suite.run(
            "env { job.mode = BATCH }\n" + job.replace("SOURCE", source).replace("SINK", sink));

    assertThat(result.assertSucceeded().log()).contains("one by one").doesNotContain("blocks (");
    assertThat(to.row(DIGEST)).isEqualTo(from.row(DIGEST));
  }

  /** The engine runs such a source twice, once for each sink. */
  @Test
  void aSourceThatFeedsAUnionAndAnotherSinkGivesEachItsRows() {
    from.sql(NUMBERS.formatted(3))
        .sql("CREATE TABLE u (LIKE t INCLUDING ALL); INSERT INTO u VALUES (9, 9)");

    JobResult result =
        Suite.run(
            """
            env { job.mode = BATCH }
            source {
              Gravitino { %s result_table_name = a }
              Gravitino { %s result_table_name = b }
            }
            sink {
              Gravitino { %s source_table_name = [a, b] }
              Console { source_table_name = a }
            }
            """
                .formatted(source, table(from.id("u")), sink));

    assertThat(result.assertSucceeded().log())
        .contains("1, 0.01", "3, 0.03")
        .doesNotContain("null, null");
    assertThat(to.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3", "9");
  }
}
