package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copy;
import static io.seatunnelgravitino.e2e.jobs.Jobs.copyAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Evolution as a job starts. */
class EvolutionIT {
  private static final String DATABASES = "io.seatunnelgravitino.e2e.jobs.Jobs#databases";

  @ParameterizedTest
  @MethodSource(DATABASES)
  void addsWidensAndRelaxesUnderOneNameRuleAndLosesNoDefault(DatabaseCatalog database) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, \"Full Name\" varchar(5) DEFAULT 'it''s', n int NOT NULL, gone int); INSERT INTO t VALUES (1, 'Ada', 1, 1)");
    Schema to = database.missingSchema();
    copy(from, to, "names = normalize").assertSucceeded();
    from.sql(
        """
        ALTER TABLE t ALTER id TYPE bigint, ALTER "Full Name" TYPE varchar(20), ALTER n DROP NOT NULL, DROP gone, ADD "Unit Price" numeric(4,2);
        COMMENT ON COLUMN t."Unit Price" IS 'buyer''s'; INSERT INTO t VALUES (5000000000, 'Grace Hopper', NULL, 1.5)""");

    assertThat(copy(from, to, "names = normalize, schema_evolution = fail").assertFailed())
        .contains("4 problems");
    assertThat(copy(from, to, "names = normalize, schema_evolution = ignore").assertFailed())
        .contains("column id", "'5000000000' does not fit");
    copy(from, to, "names = normalize").assertSucceeded();
    copy(from, to, "names = normalize, schema_evolution = fail").assertSucceeded();

    assertThat(
            to.sql("INSERT INTO t (id) VALUES (2)")
                .rows("SELECT id, full_name, n, gone, unit_price FROM t ORDER BY id"))
        .containsExactly(
            "1|Ada|1|1|NULL", "2|it's|NULL|NULL|NULL", "5000000000|Grace Hopper|NULL|NULL|1.50");
  }

  @Test
  void printsSqlThatWorksWhereGravitinoWouldAlterTheWrongTable() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE \"Orders\" (id int, n int); INSERT INTO \"Orders\" VALUES (1, 2)");
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE \"Orders\" (id int); CREATE TABLE orders (id int)");

    to.sql(sqlIn(copyAll(from, to, "", "").assertFailed()));
    copyAll(from, to, "", "").assertSucceeded();

    assertThat(Jobs.columns(to, "orders")).containsExactly("id integer");
    assertThat(to.rows("SELECT * FROM \"Orders\"")).containsExactly("1|2");
  }

  @Test
  void printsSqlThatWorksWhereGravitinoWouldDamageAMysqlColumn() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE t (at datetime(6)); INSERT INTO t VALUES ('2024-01-02 03:04:05.678901')");
    Schema to =
        Suite.mysql()
            .newSchema()
            .sql("CREATE TABLE t (at datetime ON UPDATE CURRENT_TIMESTAMP COMMENT 'it''s')");

    to.sql(sqlIn(copy(from, to, "").assertFailed()));
    copy(from, to, "").assertSucceeded();

    assertThat(to.row("SHOW CREATE TABLE t"))
        .containsIgnoringCase("ON UPDATE CURRENT_TIMESTAMP(6) COMMENT 'it''s'");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("2024-01-02 03:04:05.678901");
  }

  private static String sqlIn(String error) {
    Matcher sql = Pattern.compile("Run this by hand: (.*?);").matcher(error);
    assertThat(sql.find()).as(error).isTrue();
    return sql.group(1);
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void jobsThatMakeTheSameChangeAllSucceed(DatabaseCatalog database) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id bigint PRIMARY KEY, a int, b int, c int); INSERT INTO t VALUES (1, 2, 3, 4)");
    Schema to = database.newSchema().sql("CREATE TABLE t (id int PRIMARY KEY)");
    Suite.engine();
    ExecutorService jobs = Executors.newCachedThreadPool();

    IntStream.range(0, 4)
        .mapToObj(n -> CompletableFuture.supplyAsync(() -> copy(from, to, ""), jobs))
        .toList()
        .forEach(job -> job.join().assertSucceeded());

    jobs.shutdown();
    assertThat(to.rows("SELECT id, a, b, c FROM t")).containsExactly("1|2|3|4");
  }

  /** The planner's property, with the databases' own word on what was created. */
  @ParameterizedTest
  @CsvSource({"postgresql, postgresql", "postgresql, mysql", "mysql, mysql", "mysql, postgresql"})
  void findsNothingToChangeInAnyTableThatItMade(String source, String target) {
    List<String> types =
        List.of(
            (source.equals("mysql")
                    ? "tinyint(1);int(6) zerofill;bigint unsigned;mediumint;decimal(65,30);decimal(9,2) unsigned;float(7,3);double;bit(1);bit(9);year;"
                        + "enum('a','it''s');set('x');json;char(3);varchar(5000);tinytext;binary(3);varbinary(9);blob;point;time(2);datetime;timestamp(4) NULL"
                    : "smallint;numeric;numeric(50,10);numeric(38,35);money;real;boolean;char(3);varchar;varchar(9000);name;uuid;bytea;bit(3);jsonb;"
                        + "inet;interval day;timetz(2);time(0);timestamp(1);timestamptz;int[][];char(2)[];numeric(9,2)[];timestamptz[]")
                .split(";"));
    Random random = new Random(7);
    StringBuilder ddl = new StringBuilder();
    for (int table = 0; table < 8; table++) {
      ddl.append("CREATE TABLE t")
          .append(table)
          .append(" (id ")
          .append(table % 2 == 0 ? "int" : "varchar(30)")
          .append(" PRIMARY KEY");
      for (int column = 0; column < 10; column++) {
        String type =
            types.get(
                column < 4 ? (table * 4 + column) % types.size() : random.nextInt(types.size()));
        ddl.append(", c")
            .append(column)
            .append(' ')
            .append(type)
            .append(type.endsWith("NULL") || random.nextBoolean() ? "" : " NOT NULL");
      }
      ddl.append(");");
    }
    Schema from =
        (source.equals("mysql") ? Suite.mysql() : Suite.postgresql())
            .newSchema()
            .sql(ddl.toString());
    Schema to = (target.equals("mysql") ? Suite.mysql() : Suite.postgresql()).missingSchema();

    copyAll(from, to, "", "").assertSucceeded();
    copyAll(from, to, "", "schema_evolution = fail").assertSucceeded();

    assertThat(to.tables()).hasSize(8);
  }
}
