package io.seatunnelgravitino.e2e.stream;

import static io.seatunnelgravitino.e2e.stream.Streams.option;
import static io.seatunnelgravitino.e2e.stream.Streams.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Example;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.standin.Json;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Filesets and the stock file connectors, as source and sink. */
class FilesIT {
  private static final String CLICKS =
      "CREATE TABLE click (id int PRIMARY KEY, page text DEFAULT 'home', at timestamptz, day date)";

  private final Schema schema = Suite.postgresql().newSchema();

  @Test
  void eachTableOfABatchJobGetsItsFilesInItsOwnFolder() {
    schema.sql("CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS SELECT 2 AS n");
    Fileset files = Fileset.create();

    Suite.run(
            "tables = [\"" + schema.id("*") + "\"]",
            table(schema, "${table_name}")
                + "fileset = \""
                + files.id()
                + "\", format = json, options { path = \"${table_name}\" }")
        .assertSucceeded();

    assertThat(files.files())
        .map(
            file ->
                files.folder().relativize(file).toString().substring(0, 6)
                    + Unchecked.get(() -> Files.readString(file)).strip())
        .containsExactly("a/part{\"n\":1}", "b/part{\"n\":2}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aBatchJobShowsNoFileAtASavepointAndAllRowsAfterItsRestore(String format) {
    schema.sql(
        "CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 80000)");
    Fileset files = Fileset.create();
    String text =
        Suite.job(
                table(schema, "t")
                    + "snapshot = per_range, where = \"id % 10000 <> 5 OR pg_sleep(0.3)::text = ''\"",
                on(files, format))
            .replace("BATCH", "BATCH, checkpoint.interval = 100");

    try (Job job = Suite.engine().submit(text)) {
      job.awaitUntil("two ranges are read", () -> job.log().contains("(part 2 "));
      assertThat(job.savepoint().status()).isEqualTo("SAVEPOINT_DONE");
      assertThat(files.files())
          .isNotEmpty()
          .allMatch(file -> files.folder().relativize(file).toString().startsWith("."));

      job.restore(text).await().assertSucceeded();
    }

    Suite.run(on(files, format), table(schema, "copy")).assertSucceeded();
    assertThat(schema.row("SELECT count(*) FROM copy")).isEqualTo("80000");
  }

  @Test
  void readsJsonLinesThroughLocalFile() {
    schema.sql(CLICKS);
    Fileset files =
        Fileset.create()
            .with(
                "a.jsonl",
                "{\"id\": 1, \"at\": \"2024-06-01T12:00:00.5+02:00\", \"x\": 1}\n{\"id\": 2, \"page\": null, \"x\": 2}\n");

    JobResult result =
        Suite.run(
                table(schema, "click")
                    + "connector = LocalFile, format = json, options { "
                    + option("path", files.folder())
                    + "}",
                table(schema, "copy"))
            .assertSucceeded();

    assertThat(schema.rows("SELECT * FROM copy ORDER BY id"))
        .containsExactly("1|home|2024-06-01 10:00:00.5+00|NULL", "2|NULL|NULL|NULL");
    assertThat(result.log()).containsOnlyOnce("has no column for the field x");
  }

  @Test
  void readsEveryCsvFileOfAFilesetAndCountsWhatItSkips() throws IOException {
    schema.sql(CLICKS);
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(zipped)) {
      out.write("id\n3\n".getBytes(UTF_8));
    }
    Fileset files =
        Fileset.create()
            .with("a.csv", "\uFEFFClicks\r\nPage;ID\r\n\"a\nb\";1\r\n\"\";2\r\nc;1.9\r\n")
            .with("day=2024-06-01/b.csv.gz", zipped.toByteArray())
            .with("_SUCCESS", "not data")
            .with("empty.csv", "");

    Job job =
        Suite.engine()
            .submit(
                Example.named("csv-fileset-to-postgresql.conf")
                    .with("files.landing.clicks", files.id())
                    .with("dwh_pg.events", schema)
                    .text());

    assertThat(job.await().assertSucceeded().log())
        .contains("a.csv, line 6, column id: the value '1.9'");
    assertThat(schema.rows("SELECT id, page, day FROM click ORDER BY id"))
        .containsExactly("1|a\nb|NULL", "2||NULL", "3|home|2024-06-01");
    assertThat(
            Unchecked.get(() -> Json.MAPPER.readTree(job.metrics()))
                .at("/GravitinoSkippedRecords/0/value")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void missingFieldsGetTheDatabasesDefaults() {
    schema.sql(
        """
        CREATE TABLE t (id serial PRIMARY KEY, name text DEFAULT 'O''Brien', tags text[] NOT NULL DEFAULT '{}',
          doc jsonb DEFAULT '{}', n numeric DEFAULT 1.50, day date DEFAULT current_date, at timestamptz DEFAULT now())
        """);
    String source = on(Fileset.create().with("a.json", "{}"), "json");

    assertThat(Suite.run(source, table(schema, "t")).assertFailed())
        .contains("column id: it is missing", "columns option");
    Suite.run(source + "columns = [name, tags, doc, n, day, at]", table(schema, "t"))
        .assertSucceeded();

    assertThat(
            schema.rows(
                "SELECT id, name, tags, doc, n, at::date - day <= 1, now() - at < '1 hour' FROM t"))
        .containsExactly("1|O'Brien|{}|{}|1.50|t|t");
  }

  @Test
  void aBadRecordFailsTheJobWithItsPlace() {
    schema.sql(CLICKS);
    Fileset files =
        Fileset.create("{\"format\": \"json\"}")
            .with("a.json", "{\"id\": 1}\n{\"id\": 2, \"day\": \"2024-02-30\"}");

    assertThat(
            Suite.run(table(schema, "click") + option("fileset", files.id()), table(schema, "copy"))
                .assertFailed())
        .contains(
            "GRAVITINO-10", "a.json, line 2, column day: the value '2024-02-30' is not a date");
    assertThat(schema.rows("SELECT * FROM copy")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv"})
  void everyValueSurvivesAFileset(String format) {
    schema.sql(Streams.WIDE_TABLE);

    Fileset files = roundTrip(format);

    assertThat(files.files()).singleElement().asString().matches(".*/part-[^/]*\\." + format);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void whatTheStockWriterAcceptsSurvivesAFileset(String format) {
    schema.sql(
        """
        CREATE TABLE t (id int PRIMARY KEY, "Name" text, price numeric(38,10), day date, local timestamp,
          zoned timestamptz, raw bytea, tags int[], small smallint, f real);
        INSERT INTO t VALUES (1, 'é😀', 1234567890123456789012345678.0123456789, '0001-01-01',
          '2024-06-01 12:00:00.123', '1960-06-01 12:00:00+00', 'abc', '{1,2}', -32768, 0.1);
        INSERT INTO t (id) VALUES (2)
        """);

    roundTrip(format);
  }

  @Test
  void refusesWhatTheStockParquetWriterWouldRound() {
    schema.sql("CREATE TABLE t (at timestamp); INSERT INTO t VALUES ('2024-06-01 12:00:00.0001')");
    Fileset files = Fileset.create();

    assertThat(Suite.run(table(schema, "t"), on(files, "parquet")).assertFailed())
        .contains("column at", "finer than the milliseconds");
    assertThat(files.files()).noneMatch(file -> file.getParent().equals(files.folder()));
  }

  @Test
  void readsOtherWritersParquetByNameAndUnit() {
    schema.sql(
        """
        CREATE TABLE t (id int PRIMARY KEY, big numeric(20), clock time, zoned timestamptz, local timestamp,
          tags text[], day date, price numeric(13,2), name text)
        """);

    Suite.run(on(columnar("typed.parquet", "reordered.parquet"), "parquet"), table(schema, "t"))
        .assertSucceeded();

    assertThat(schema.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly(
            "1|18446744073709551615|01:02:03.000004|2024-03-10 02:30:00.123456+00|2024-03-10 02:30:00.123456|{a,b}|1969-12-31|12345678901.23|Zoë",
            "2" + "|NULL".repeat(8),
            "3" + "|NULL".repeat(7) + "|Al");
  }

  @Test
  void refusesWhatTheStockReadersWouldChange() {
    schema.sql("CREATE TABLE t (id int PRIMARY KEY, local timestamp, raw bytea)");

    assertThat(
            Suite.run(on(columnar("int96.parquet"), "parquet"), table(schema, "t")).assertFailed())
        .contains("int96.parquet: column local", "'optional int96 local'");
    assertThat(
            Suite.run(on(columnar("lossy.orc"), "orc") + "bad_records = skip", table(schema, "t"))
                .assertSucceeded()
                .log())
        .contains("lossy.orc, row 2, column raw", "lossy.orc, row 3, column local");
    assertThat(schema.rows("SELECT * FROM t"))
        .containsExactly("1|2024-06-01 01:02:03.000004|\\x6f6b");
  }

  @Test
  void aStockSourceGetsItsSchemaFromGravitino() {
    schema.sql(
        "CREATE TABLE t (id int, name text, price numeric(5,2), tags int[], zoned timestamptz)");
    String fake =
        """
        connector = FakeSource
        options { rows = [{kind = INSERT, fields = [1, "a", 1.5, [1, 2], "2024-06-01T12:00:00+02:00"]}] }
        """;

    Suite.run(table(schema, "t") + fake, table(schema, "t")).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM t"))
        .containsExactly("1|a|1.50|{1,2}|2024-06-01 10:00:00+00");
  }

  @Test
  void aStockSourcesTextIsDecodedByTheTable() {
    schema.sql("CREATE TABLE t (id int, ok boolean)");
    Fileset files = Fileset.create().with("a.txt", "1#1\n");
    String text =
        "connector = LocalFile, format = text, options { field_delimiter = \"#\", "
            + option("path", files.folder())
            + "}";
    String json =
        """
        connector = FakeSource, format = json
        options { schema { fields { body = string } }, rows = [{kind = INSERT, fields = ["[{\\"id\\": 2}, {\\"id\\": 3}]"]}] }
        """;

    Suite.run(table(schema, "t") + text, table(schema, "t")).assertSucceeded();
    Suite.run(table(schema, "t") + json, table(schema, "t")).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("1|t", "2|NULL", "3|NULL");
  }

  @Test
  void aStockSinkWritesTheTableThatGravitinoCreated() {
    schema.sql("CREATE TABLE t (id int, name text); INSERT INTO t VALUES (1, 'Ada')");

    Suite.run(
            table(schema, "t"),
            table(schema, "made")
                + "connector = Jdbc, options { generate_sink_sql = false, driver = org.postgresql.Driver\n"
                + option("url", schema.catalog().database().catalogProperties().get("jdbc-url"))
                + option("user", schema.catalog().database().catalogProperties().get("jdbc-user"))
                + option(
                    "password",
                    schema.catalog().database().catalogProperties().get("jdbc-password"))
                + option("query", "INSERT INTO " + schema.name() + ".made VALUES (?, ?)")
                + "}")
        .assertSucceeded();

    assertThat(schema.rows("SELECT * FROM made")).containsExactly("1|Ada");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fileset = "%s"                                      | format is missing
          fileset = "%s", format = avro                       | format = avro is not possible here
          fileset = "%sx", format = csv                       | Did you mean
          fileset = "%s", format = csv, options { encodin = x } | Did you mean encoding?
          fileset = "%s", format = csv, where = "id > 1"      | where is run by a database
          fileset = "%s", format = csv, options { path = no } | no does not exist
          connector = Htp                                     | there is no source named Htp
          """)
  void explainsWrongOptions(String options, String message) {
    schema.sql(CLICKS);

    assertThat(
            Suite.run(
                    table(schema, "click") + options.formatted(Fileset.create().id()),
                    table(schema, "click"))
                .assertFailed())
        .contains(message);
  }

  private Fileset roundTrip(String format) {
    Fileset files = Fileset.create();
    Suite.run(table(schema, "t"), on(files, format)).assertSucceeded();
    // An ORC timestamp has no zone.
    String zone = format.equals("orc") ? "options { time_zone = UTC }" : "";
    Suite.run(on(files, format) + zone, table(schema, "copy")).assertSucceeded();

    assertThat(schema.rows("SELECT * FROM copy ORDER BY id"))
        .isEqualTo(schema.rows("SELECT * FROM t ORDER BY id"));
    return files;
  }

  private String on(Fileset files, String format) {
    return table(schema, "t") + option("fileset", files.id()) + option("format", format);
  }

  private static Fileset columnar(String... names) {
    Fileset files = Fileset.create();
    for (String name : names) {
      files.with(
          name,
          Unchecked.get(
              () -> Files.readAllBytes(Build.TARGET.resolve("test-classes/columnar/" + name))));
    }
    return files;
  }
}
