package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Postgresql;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Names;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SourceIT {
  private static JobResult inParallel(String source, String sink) {
    return Suite.run(Suite.job(source, sink).replace("BATCH", "BATCH, parallelism = 3"));
  }

  @ParameterizedTest
  @MethodSource("io.seatunnelgravitino.e2e.jobs.Jobs#databases")
  void readsTheChosenColumnsOfTheChosenRows(DatabaseCatalog database) {
    Schema from =
        database
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, name varchar(9), n int); INSERT INTO t VALUES (1, 'a;b', 0), (2, 'it''s', 1), (3, 'c', 1)");
    Schema to = Suite.postgresql().missingSchema();

    Suite.run(
            table(from.id("t"))
                + "columns = [n, id], where = \"name = 'it''s' OR name LIKE '%;%'\", column_types { n = boolean }",
            table(to.id("t")))
        .assertSucceeded();

    assertThat(Jobs.columns(to, "t")).containsExactly("n boolean", "id integer not null");
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("f|1", "t|2");
  }

  @Test
  void aConditionChangesNothingAndFailsBeforeTheTargetIsTouched() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (id int); INSERT INTO t VALUES (1); CREATE SEQUENCE s");
    Schema to = Suite.postgresql().missingSchema();
    Function<String, String> where =
        condition ->
            Suite.run(table(from.id("t")) + "where = \"" + condition + "\"", table(to.id("t")))
                .assertFailed();

    assertThat(where.apply("true) TO STDOUT; DELETE FROM t")).contains("GRAVITINO-01", "where");
    assertThat(where.apply("idd = 1")).contains("GRAVITINO-01", "idd");
    assertThat(to.tables()).isEmpty();
    assertThat(where.apply("nextval('" + from.name() + ".s') > 0")).contains("read-only");
    assertThat(from.row("SELECT is_called FROM s")).isEqualTo("f");
  }

  @Test
  void splitsSkewedTextAndCompositeKeysWithoutLosingARow() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE skewed (id bigint PRIMARY KEY);
                INSERT INTO skewed SELECT CASE WHEN g < 5 THEN 9223372036854775807 - g ELSE g + 9007199254740992 END FROM generate_series(1, 35000) g;
                CREATE TABLE words (w varchar(40) PRIMARY KEY);
                INSERT INTO words SELECT 'it''s \\' || md5(g::text) FROM generate_series(1, 35000) g;
                CREATE TABLE pairs (a int, b int, PRIMARY KEY (a, b));
                INSERT INTO pairs SELECT g / 15000, g FROM generate_series(1, 35000) g""");
    Schema mysql = Suite.mysql().missingSchema();
    Schema back = Suite.postgresql().missingSchema();

    // Without keys in the last target, a row that was read twice would show.
    JobResult there =
        inParallel("tables = [\"" + from.id("*") + "\"]", table(mysql.id("${table_name}")))
            .assertSucceeded();
    JobResult home =
        inParallel(
                "tables = [\"" + mysql.id("*") + "\"]",
                table(back.id("${table_name}")) + "primary_keys = []")
            .assertSucceeded();

    for (String name : from.tables()) {
      String digest =
          "SELECT count(*), md5(string_agg(t::text, ',' ORDER BY t::text)) FROM " + name + " t";
      assertThat(back.row(digest)).isEqualTo(from.row(digest));
    }
    for (JobResult result : List.of(there, home)) {
      assertThat(result.log().lines().filter(line -> line.matches(".*Read \\d+ rows of .*words.*")))
          .hasSize(3);
    }
  }

  @Test
  void refusesHalfASurrogatePairThatMysqlHolds() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE t (word varchar(9) CHARACTER SET ucs2); INSERT INTO t VALUES (x'0061D800')");

    assertThat(Jobs.copy(from, Suite.mysql().missingSchema(), "").assertFailed())
        .contains("column word", "not valid Unicode", "= binary");

    Schema to = Suite.mysql().missingSchema();
    Suite.run(table(from.id("t")) + "column_types { word = binary }", table(to.id("t")))
        .assertSucceeded();
    assertThat(to.row("SELECT hex(word) FROM t")).isEqualTo("61EDA080");
  }

  @Test
  void carriesTextThatIsNoUtf8AsBytes() {
    try (Postgresql ascii =
        ((Postgresql) Suite.postgresql().database()).newDatabaseWithoutEncoding()) {
      Schema from =
          DatabaseCatalog.register(Names.unique("ascii"), ascii)
              .newSchema()
              .sql(
                  "CREATE TABLE t (id int PRIMARY KEY, town char(5)); INSERT INTO t VALUES (1, E'K\\366ln'), (2, NULL)");
      Schema to = Suite.postgresql().missingSchema();

      assertThat(Jobs.copy(from, Suite.postgresql().missingSchema(), "").assertFailed())
          .contains("not UTF-8", "= binary");
      Suite.run(table(from.id("t")) + "column_types { town = binary }", table(to.id("t")))
          .assertSucceeded();

      assertThat(to.rows("SELECT id, encode(town, 'hex') FROM t ORDER BY id"))
          .containsExactly("1|4bf66c6e20", "2|NULL");
    }
  }

  @Test
  void carriesDatesThatAreInNoCalendarBetweenMysqlTables() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int PRIMARY KEY, day date, seen datetime); SET sql_mode = 'ALLOW_INVALID_DATES';
        INSERT INTO t VALUES (1, '0000-06-15', '0000-02-29 01:02:03'), (2, '2019-04-31', '2023-02-30 00:00:00')""");
    Schema to = Suite.mysql().missingSchema();

    Jobs.copy(from, to, "").assertSucceeded();

    assertThat(to.rows("SELECT * FROM t ORDER BY id"))
        .containsExactly("1|0000-06-15|0000-02-29 01:02:03", "2|2019-04-31|2023-02-30 00:00:00");
  }

  @Test
  void saysHowToCarryTheErrorValueOfAnEnum() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int PRIMARY KEY, state enum('on', 'off')); SET sql_mode = '';
        INSERT INTO t VALUES (1, 'on'), (2, 'dim')""");
    Schema to = Suite.mysql().missingSchema();
    String advice = "column_types { \"state\" = string }";

    assertThat(Jobs.copy(from, to, "").assertFailed()).contains(advice + " on the sink");
    Jobs.copy(from, to, advice + ", schema_save_mode = RECREATE_SCHEMA").assertSucceeded();

    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|on", "2|");
  }

  @Test
  void readsATableThatGravitinoCannotDescribe() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (v numeric(65,30), c char(2)[]); INSERT INTO t VALUES (12345678901234567890123456789012345.5, '{a}')");
    Schema to = Suite.postgresql().missingSchema();

    Suite.copy(from.id("t"), to.id("t")).assertSucceeded();

    assertThat(Jobs.columns(to, "t")).containsExactly("v numeric", "c character varying(2)[]");
    assertThat(to.rows("SELECT * FROM t")).isEqualTo(from.rows("SELECT * FROM t"));
    assertThat(
            Suite.gravitino()
                .get("/catalogs/" + to.catalog().name() + "/schemas/" + to.name() + "/tables/t")
                .status())
        .isEqualTo(200);
  }

  @Test
  void saysWhatIsMisspelt() {
    Schema from = Suite.postgresql().newSchema().sql("CREATE TABLE orders (amount int)");
    String sink = table(from.id("copy"));

    assertThat(Suite.run(table(from.id("order")), sink).assertFailed())
        .contains("GRAVITINO-02", "Did you mean orders?");
    assertThat(Suite.run(table(from.id("orders")) + "colums = [a]", sink).assertFailed())
        .contains("Did you mean columns?");
    assertThat(Suite.run(table(from.id("orders")) + "columns = [amont]", sink).assertFailed())
        .contains("Did you mean amount?");
    assertThat(
            Suite.run(table(from.id("orders")), sink + "column_types { amount = strng }")
                .assertFailed())
        .contains("Did you mean string?");
  }
}
