package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Instants between this connector and stock ones, in an engine whose JVM is in New York. */
class StockInstantsIT {
  private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, at timestamptz);";
  private static final String ALL = "SELECT * FROM t ORDER BY id";
  private static final String ENV = "env { job.mode = BATCH, job.retry.times = 0 }\n";

  private final Schema from =
      Suite.postgresql()
          .newSchema()
          .sql(
              TABLE
                  + "INSERT INTO t VALUES (1, '2024-06-01 12:00:00.000001+00'), (2, '2024-03-10 02:30+00'),"
                  + " (3, '1850-01-01 00:00+00'), (4, '1500-01-01 00:00+00'), (5, NULL)");
  private final Schema to = Suite.postgresql().newSchema();

  private String jdbc(String more) {
    Map<String, String> login = from.catalog().database().catalogProperties();
    return "url = \"%s\", driver = org.postgresql.Driver, user = \"%s\", password = \"%s\", %s"
        .formatted(login.get("jdbc-url"), login.get("jdbc-user"), login.get("jdbc-password"), more);
  }

  private String insert() {
    return jdbc("query = \"INSERT INTO " + to.name() + ".t VALUES (?, ?)\"");
  }

  private String into(String sink) {
    return ENV + "source { Gravitino { " + table(from.id("t")) + " } }\nsink { " + sink + " }";
  }

  private JobResult outOfJdbc(String what, String sinkOptions) {
    return Suite.run(
        ENV
            + "source { Jdbc { "
            + jdbc(what)
            + " } }\nsink { Gravitino { "
            + table(to.id("t"))
            + sinkOptions
            + " } }");
  }

  @Test
  void theStockJdbcSinkIsRefusedThemUnlessTheJvmIsInUtc() {
    to.sql(TABLE);
    String job = into("Jdbc { " + insert() + " }");

    assertThat(Suite.run(job).assertFailed())
        .contains("column at", "America/New_York", "-Duser.timezone=UTC");
    assertThat(to.rows(ALL)).isEmpty();

    Map<String, String> inUtc = new HashMap<>(Suite.gravitino().environment());
    inUtc.put("_JAVA_OPTIONS", "-Duser.timezone=UTC");
    Suite.home().runLocal(job, inUtc).assertSucceeded();
    assertThat(to.rows(ALL)).isEqualTo(from.rows(ALL));
  }

  @Test
  void aTransformThatLeavesThemOutLetsThatSinkRun() {
    to.sql("CREATE TABLE t (id int, twice int)");

    Suite.run(
            throughSql(
                "Gravitino { " + table(from.id("t")), "id, 2 * id AS twice", "Jdbc { " + insert()))
        .assertSucceeded();
    assertThat(to.rows(ALL)).isEqualTo(from.rows("SELECT id, 2 * id FROM t ORDER BY id"));

    assertThat(
            Suite.run(
                    throughSql(
                        "Gravitino { " + table(from.id("t")),
                        "id, at AS renamed",
                        "Jdbc { " + insert()))
                .assertFailed())
        .contains("column at", "would shift");
  }

  private static String throughSql(String source, String columns, String sink) {
    return ENV
        + "source { %s\n result_table_name = a } }\n".formatted(source)
        + "transform { Sql { source_table_name = a, result_table_name = b, query = \"SELECT %s FROM a\" } }\n"
            .formatted(columns)
        + "sink { %s\n source_table_name = b } }".formatted(sink);
  }

  @Test
  void oneThatATransformHasMadeAnewIsRefusedWithAWayToKeepTheReading() {
    String source =
        "Jdbc { " + jdbc("query = \"SELECT * FROM " + from.name() + ".t WHERE id = 1\"");
    String sink = "Gravitino { " + table(to.id("t"));
    String columns = "id, COALESCE(at, at) AS seen";

    assertThat(Suite.run(throughSql(source, columns, sink)).assertFailed())
        .contains("column seen", "America/New_York", "column_types { \"seen\" = timestamp }");

    Suite.run(throughSql(source, columns, sink + "column_types { seen = timestamp }"))
        .assertSucceeded();
    assertThat(to.rows(ALL)).containsExactly("1|2024-06-01 08:00:00.000001");
  }

  @Test
  void aZonelessTargetIsRefusedThemWithAWayToKeepItsColumn() {
    to.sql("CREATE TABLE t (id int, at timestamp)");
    String query = "query = \"SELECT * FROM " + from.name() + ".t WHERE id = 1\"";

    assertThat(outOfJdbc(query, "").assertFailed())
        .contains("column_types { \"at\" = \"timestamp(6)\" }");

    outOfJdbc(query, "column_types { at = \"timestamp(6)\" }").assertSucceeded();
    assertThat(to.rows(ALL)).containsExactly("1|2024-06-01 08:00:00.000001");
  }

  @Test
  void theStockJdbcSinkBehindOursIsRefusedBeforeItsTableIsMade() {
    String sink =
        "Gravitino { " + table(to.id("t")) + "connector = Jdbc, options { " + insert() + " } }";

    assertThat(Suite.run(into(sink)).assertFailed()).contains("column at", "-Duser.timezone=UTC");
    assertThat(to.tables()).isEmpty();
  }

  @Test
  void theStockFileSinkIsRefusedThemInParquetAndPrintsThemInUtc() throws IOException {
    Path folder = Build.newDirectory("instants");
    String sink =
        "LocalFile { path = \"%s/out\", tmp_path = \"%1$s/pending\", file_format_type = %s }";

    assertThat(Suite.run(into(sink.formatted(folder, "parquet"))).assertFailed())
        .contains("LocalFile sink would shift");

    Suite.run(into(sink.formatted(folder, "json"))).assertSucceeded();
    try (var files = Files.newDirectoryStream(folder.resolve("out"), "*.json")) {
      assertThat(files.iterator().next()).content().contains("2024-06-01T12:00:00.000001");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"query = \"SELECT * FROM %2$s.t\"", "table_path = \"%s.%s.t\""})
  void thoseOfTheStockJdbcSourceArriveAsTheSameInstants(String what) {
    outOfJdbc(what.formatted(from.row("SELECT current_database()"), from.name()), "")
        .assertSucceeded();

    assertThat(to.rows(ALL)).isEqualTo(from.rows(ALL));
    assertThat(to.row("SELECT pg_typeof(at) FROM t LIMIT 1")).isEqualTo("timestamp with time zone");
  }

  @Test
  void aReadingThatOccursTwiceIsRefusedWithAWayToKeepIt() {
    String query = "query = \"SELECT timestamptz '2024-11-03 05:30+00' AS at\"";

    assertThat(outOfJdbc(query, "").assertFailed())
        .contains("occurs twice", "column_types { \"at\" = timestamp }");

    outOfJdbc(query, "schema_save_mode = RECREATE_SCHEMA, column_types { at = timestamp }")
        .assertSucceeded();
    assertThat(to.rows("SELECT * FROM t")).containsExactly("2024-11-03 01:30:00");
  }

  /**
   * No stock sink of the newest engine is at hand. The oldest Console runs there once it has the
   * classes that it misses, and shows what any other is given.
   */
  @Test
  void onTheNewestEngineAStockSinkGetsATypeThatAllOfThemWrite() throws IOException {
    SeaTunnelHome home =
        SeaTunnelHome.assemble(SeaTunnelHome.NEWEST, SeaTunnelHome.DRIVERS).install();
    String console = "connectors/connector-console-" + SeaTunnelHome.OLDEST + ".jar";
    Files.createLink(home.path().resolve(console), Suite.home().path().resolve(console));
    String missed = "org/apache/seatunnel/api/(sink/SinkCommonOptions|table/event/).*class";
    try (var oldest =
            new ZipFile(Suite.home().path().resolve("starter/seatunnel-starter.jar").toFile());
        var jar =
            new ZipOutputStream(Files.newOutputStream(home.path().resolve("lib/missed.jar")))) {
      for (ZipEntry entry : oldest.stream().filter(one -> one.getName().matches(missed)).toList()) {
        jar.putNextEntry(new ZipEntry(entry.getName()));
        oldest.getInputStream(entry).transferTo(jar);
      }
    }

    assertThat(
            home.runLocal(into("Console {}"), Suite.gravitino().environment())
                .assertSucceeded()
                .log())
        .contains("at<TIMESTAMP>", "1, 2024-06-01T12:00:00.000001");
  }
}
