package io.seatunnelgravitino.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The one packaged jar on the oldest and the newest SeaTunnel, each run as a whole process. */
class EngineVersionsIT {
  private static final String TABLES =
      """
      CREATE TABLE readings (
        id int PRIMARY KEY, taken timestamptz, local timestamp, amounts numeric(12, 4)[],
        seen timestamptz[], blobs bytea[]);
      INSERT INTO readings VALUES
        (1, '2024-11-03 05:30:00+00', '2024-03-10 02:30:00', '{12345678.9012,NULL}',
          '{"2024-11-03 05:30:00+00","2024-11-03 06:30:00.000001+00",NULL}',
          ARRAY['\\x00ff5c'::bytea, '\\x', NULL]),
        (2, '2024-11-03 06:30:00+00', NULL, '{}', '{}', '{}'),
        (3, NULL, NULL, NULL, NULL, NULL);
      CREATE TABLE notes (id uuid, body jsonb);
      INSERT INTO notes VALUES ('3f2b8c1e-5d47-4a90-b6e3-71c0d9a2f584', '{"a": [1, null]}')
      """;
  private static final String TYPES =
      """
      SELECT attname, format_type(atttypid, NULL) FROM pg_attribute
      WHERE attrelid = '%s'::regclass AND attnum > 0 ORDER BY attnum
      """;

  private final Schema from = Suite.postgresql().newSchema().sql(TABLES);
  private final Schema to = Suite.postgresql().missingSchema();

  static Stream<Named<SeaTunnelHome>> homes() {
    return Stream.of(
        Named.of(SeaTunnelHome.OLDEST, Suite.home()),
        Named.of(SeaTunnelHome.NEWEST, Suite.newestHome()));
  }

  @ParameterizedTest
  @MethodSource("homes")
  void copiesOneTable(SeaTunnelHome home) {
    run(home, "table = \"" + from.id("readings") + "\"");

    assertCopied("readings");
  }

  @ParameterizedTest
  @MethodSource("homes")
  void copiesManyTables(SeaTunnelHome home) {
    run(home, "tables = [\"" + from.id("*") + "\"]");

    assertCopied("notes", "readings");
  }

  @ParameterizedTest
  @MethodSource("homes")
  void copiesTwoSourcesIntoOneSink(SeaTunnelHome home) {
    unionInto(home, "notes").assertSucceeded();

    assertThat(to.rows("TABLE notes"))
        .containsExactlyInAnyOrderElementsOf(from.rows("TABLE notes UNION ALL TABLE more"));
  }

  @ParameterizedTest
  @MethodSource("homes")
  void refusesTwoSourcesThatWouldEachNameATarget(SeaTunnelHome home) {
    assertThat(unionInto(home, "${table_name}").assertFailed()).contains("would land here too");
  }

  private JobResult unionInto(SeaTunnelHome home, String target) {
    from.sql("CREATE TABLE more (LIKE notes); INSERT INTO more VALUES (NULL, '[2]')");
    String job =
        """
        env { job.mode = BATCH, job.retry.times = 0 }
        source {
          Gravitino { table = "%s", result_table_name = a }
          Gravitino { table = "%s", result_table_name = b }
        }
        sink { Gravitino { table = "%s", source_table_name = [a, b] } }
        """
            .formatted(from.id("notes"), from.id("more"), to.id(target));
    return home.runLocal(job, Suite.gravitino().environment());
  }

  /** On a restore, 2.3.13 gives a reader the splits of the readers after it too. */
  @Test
  void aParallelJobOnTheNewestEngineRestoresEachSplitOnce() {
    from.sql(
        "CREATE TABLE t AS SELECT generate_series(1, 320000) AS id; ALTER TABLE t ADD PRIMARY KEY (id)");
    String text =
        Suite.job(
                "table = \""
                    + from.id("t")
                    + "\", where = \"id % 5000 <> 0 OR pg_sleep(0.03)::text = ''\"",
                "table = \"" + to.id("t") + "\", primary_keys = []")
            .replace("BATCH", "BATCH, parallelism = 2, checkpoint.interval = 60000");

    try (Engine engine = Engine.start(Suite.newestHome(), Suite.gravitino().environment())) {
      Job job = engine.submit(text);
      job.awaitUntil("a range is read", () -> job.log().contains("part 1 of"));
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(Integer.parseInt(to.row("SELECT count(*) FROM t"))).isLessThan(160_000);

      job.restore(text).await().assertSucceeded();
    }

    assertThat(to.row("SELECT count(*), count(DISTINCT id) FROM t")).isEqualTo("320000|320000");
  }

  /** The client prepares tables one by one, so no check would see the job as a whole. */
  @ParameterizedTest
  @MethodSource("homes")
  void refusesSaveModesOnTheClientBeforeAnyTableIsTouched(SeaTunnelHome home) {
    Schema target =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE notes (id uuid, body jsonb); INSERT INTO notes VALUES (NULL, '7')");
    String job =
        Suite.job(
                "tables = [\"" + from.id("*") + "\"]",
                "table = \"" + target.id("${table_name}") + "\", data_save_mode = DROP_DATA")
            .replace("BATCH", "BATCH, savemode.execute.location = CLIENT");

    assertThat(home.runLocal(job, Suite.gravitino().environment()).assertFailed())
        .contains("savemode.execute.location");
    assertThat(target.tables()).containsExactly("notes");
    assertThat(target.rows("TABLE notes")).containsExactly("NULL|7");
  }

  private void run(SeaTunnelHome home, String source) {
    String job = Suite.job(source, "table = \"" + to.id("${table_name}") + "\"");
    String log = home.runLocal(job, Suite.gravitino().environment()).assertSucceeded().log();
    assertThat(log)
        .doesNotContain(from.catalog().database().catalogProperties().get("jdbc-password"));
  }

  private void assertCopied(String... tables) {
    assertThat(to.tables()).containsExactly(tables);
    for (String table : tables) {
      for (String query : List.of("SELECT * FROM %s ORDER BY id", TYPES)) {
        String sql = query.formatted(table);
        assertThat(to.rows(sql)).isNotEmpty().isEqualTo(from.rows(sql));
      }
    }
  }
}
