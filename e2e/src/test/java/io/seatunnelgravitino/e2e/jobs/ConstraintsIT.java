package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Job;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Targets that an application made, with all that it may have put on them. */
@Timeout(60)
class ConstraintsIT {
  private static final String DATABASES = "io.seatunnelgravitino.e2e.jobs.Jobs#databases";
  private static final String DROP_DATA = "data_save_mode = DROP_DATA";
  private static final String FAMILY =
      """
      CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1);
      CREATE TABLE child (id int, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE ON UPDATE CASCADE);
      INSERT INTO child VALUES (1)""";

  private static Schema postgresql(String sql) {
    return Suite.postgresql().newSchema().sql(sql);
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void foreignKeysInACycleNeedNoOrderAndStillHold(DatabaseCatalog database) {
    String tables =
        "CREATE TABLE book (id int PRIMARY KEY, writer int NOT NULL); CREATE TABLE writer (id int PRIMARY KEY, best int NOT NULL);";
    Schema from =
        postgresql(tables + "INSERT INTO book VALUES (10, 1); INSERT INTO writer VALUES (1, 10)");
    Schema to =
        database
            .newSchema()
            .sql(
                tables
                    + "ALTER TABLE book ADD FOREIGN KEY (writer) REFERENCES writer (id) ON DELETE CASCADE; ALTER TABLE writer ADD FOREIGN KEY (best) REFERENCES book (id)");
    String both = "SELECT * FROM book, writer";

    Jobs.copyAll(from, to, "", "").assertSucceeded();
    assertThat(to.rows(both)).containsExactly("10|1|1|10");

    from.sql("UPDATE writer SET id = 2; UPDATE book SET writer = 2");
    Jobs.copyAll(from, to, "", DROP_DATA).assertSucceeded();
    assertThat(to.rows(both)).containsExactly("10|2|2|10");

    from.sql("INSERT INTO book VALUES (11, 7)");
    assertThat(Jobs.copyAll(from, to, "", "").assertFailed())
        .contains("GRAVITINO-09", "foreign key", "7");
    assertThat(to.rows(both)).containsExactly("10|2|2|10");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void uniqueValuesMayChangePlaces(DatabaseCatalog database) {
    String table = "CREATE TABLE t (id int PRIMARY KEY, seat int UNIQUE); INSERT INTO t VALUES ";
    Schema to = database.newSchema().sql(table + "(1, 1), (2, 2), (3, 3)");

    assertThat(
            Jobs.copy(postgresql(table + "(1, 2), (2, 1), (3, 4), (4, 3)"), to, "")
                .assertSucceeded()
                .log())
        .contains("4 read, 1 inserted, 3 updated, 0 deleted");

    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|2", "2|1", "3|4", "4|3");
  }

  @Test
  void anIdentityThatIsAlwaysGeneratedAndADeferrableKeyTakeARerun() {
    String table =
        "CREATE TABLE t (code text PRIMARY KEY DEFERRABLE, no int GENERATED ALWAYS AS IDENTITY, qty int, twice int GENERATED ALWAYS AS (qty * 2) STORED);";
    Schema from =
        postgresql(table + "INSERT INTO t (code, qty) VALUES ('a', 5), ('b', 6), ('c', 7)");
    Schema to = postgresql(table + "INSERT INTO t (code, qty) VALUES ('a', 1), ('c', 1)");

    Jobs.copy(from, to, "").assertSucceeded();

    assertThat(to.rows("TABLE t ORDER BY 1")).containsExactly("a|1|5|10", "b|2|6|12", "c|3|7|14");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void anUpdateOfAKeyKeepsTheChildren(DatabaseCatalog database) {
    Schema to = database.newSchema().sql(FAMILY);
    String source =
        """
        source { FakeSource {
          schema { fields { id = int }, primaryKey { name = pk, columnNames = [id] } }
          rows = [{ kind = UPDATE_BEFORE, fields = [%d] }, { kind = UPDATE_AFTER, fields = [%d] }]
        } }
        sink { Gravitino { %s } }""";

    Suite.run("env { job.mode = BATCH }\n" + source.formatted(1, 2, table(to.id("t"))))
        .assertSucceeded();
    assertThat(to.rows("SELECT * FROM t, child")).containsExactly("2|2");

    try (Job stream =
        Suite.engine()
            .submit(
                "env { job.mode = STREAMING, checkpoint.interval = 200 }\n"
                    + source.formatted(2, 3, table(to.id("t"))))) {
      stream.awaitUntil(
          "the key has changed", () -> to.rows("SELECT * FROM t").equals(List.of("3")));
    }
    assertThat(to.rows("SELECT * FROM child")).containsExactly("3");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void rowsAreNotReplacedWhereThatWouldCascadeIntoAnotherTable(DatabaseCatalog database) {
    Schema to = database.newSchema().sql(FAMILY);

    assertThat(
            Jobs.copy(
                    postgresql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (2)"),
                    to,
                    DROP_DATA)
                .assertFailed())
        .contains("would change others through the foreign key");
    assertThat(to.rows("SELECT * FROM t, child")).containsExactly("1|1");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aCascadeWithinTheBlockChangesNoRowThatTheSourceHas(DatabaseCatalog database) {
    String tables =
        "CREATE TABLE p (id int PRIMARY KEY, code int UNIQUE); CREATE TABLE c (id int PRIMARY KEY, code int%s);";
    Schema to =
        database
            .newSchema()
            .sql(
                tables.formatted(
                        ", FOREIGN KEY (code) REFERENCES p (code) ON DELETE CASCADE ON UPDATE CASCADE")
                    + "INSERT INTO p VALUES (1, 100); INSERT INTO c VALUES (10, 100)");
    Schema from =
        postgresql(
            tables.formatted("") + "INSERT INTO p VALUES (2, 100); INSERT INTO c VALUES (10, 100)");

    Jobs.copyAll(from, to, "", DROP_DATA).assertSucceeded();
    assertThat(to.rows("SELECT * FROM p, c")).containsExactly("2|100|10|100");

    from.sql(
        "UPDATE p SET code = 200; INSERT INTO p VALUES (3, 100); INSERT INTO c VALUES (11, 100)");
    Jobs.copyAll(from, to, "", "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM c ORDER BY id")).containsExactly("10|100", "11|100");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void rowsThatPointToEachOtherAreReplacedAndAMissingParentIsRefused(DatabaseCatalog database) {
    String rows = "INSERT INTO t VALUES (1, NULL), (2, 1), (3, 2), (4, NULL)";
    Schema from = postgresql("CREATE TABLE t (id int PRIMARY KEY, boss int);" + rows);
    Schema cascading =
        database
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES t (id) ON DELETE CASCADE);"
                    + rows);
    Schema plain =
        database
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES t (id));"
                    + rows);

    assertThat(
            Suite.run(
                    table(from.id("t")) + "where = \"id > 1\"",
                    table(cascading.id("t")) + DROP_DATA)
                .assertFailed())
        .contains("foreign key");
    assertThat(cascading.rows("SELECT * FROM t")).hasSize(4);

    from.sql("DELETE FROM t; INSERT INTO t VALUES (5, 6), (6, NULL)");
    Jobs.copy(from, plain, DROP_DATA).assertSucceeded();
    assertThat(plain.rows("SELECT * FROM t ORDER BY id")).containsExactly("5|6", "6|NULL");
  }

  @Test
  void aMysqlForeignKeyThatTheUserCannotSeeStillHolds() {
    String user = Names.unique("u");
    Schema to =
        Suite.mysql()
            .newSchema()
            .sql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)");
    Schema other =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE child (id int, FOREIGN KEY (id) REFERENCES %s.t (id)); INSERT INTO child VALUES (1)"
                    .formatted(to.name()));
    to.sql(
        "CREATE USER %s IDENTIFIED BY 'secret'; GRANT ALL ON %s.* TO %1$s"
            .formatted(user, to.name()));
    Schema limited =
        new Schema(
            Suite.mysql().with(Map.of("jdbc-user", user, "jdbc-password", "secret")), to.name());

    JobResult result =
        Jobs.copy(
            postgresql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (2)"),
            limited,
            DROP_DATA);
    other.sql("DROP TABLE child; DROP USER " + user);

    assertThat(result.assertFailed()).contains("foreign key");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void aCascadeFromAPartitionCountsAsTheTables() {
    Schema to =
        postgresql(
"""
CREATE TABLE t (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF t DEFAULT;
CREATE TABLE child (id int REFERENCES part ON DELETE CASCADE)""");

    assertThat(
            Jobs.copy(postgresql("CREATE TABLE t (id int PRIMARY KEY)"), to, DROP_DATA)
                .assertFailed())
        .contains("would change others");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void aRowThatTakesTheKeyOfADeletedOneBringsItsOwnChildren(DatabaseCatalog database) {
    Schema to =
        database
            .newSchema()
            .sql(FAMILY + "; INSERT INTO t VALUES (2); INSERT INTO child VALUES (2), (2)");

    Jobs.fake(
            "fields { id = int }, primaryKey { name = pk, columnNames = [id] }",
            List.of("DELETE 2", "UPDATE_BEFORE 1", "UPDATE_AFTER 2"),
            to,
            "")
        .assertSucceeded();

    assertThat(to.rows("SELECT * FROM t, child")).containsExactly("2|2");
  }

  @Test
  void aDeleteIsStagedThoughADomainForbidsNull() {
    Schema to =
        postgresql(
            "CREATE DOMAIN label AS varchar(5) NOT NULL; CREATE DOMAIN number AS int; CREATE TABLE t (id number PRIMARY KEY, v label); INSERT INTO t VALUES (1, 'a'), (2, 'b')");

    Jobs.fake(
            "fields { id = int, v = string }, primaryKey { name = pk, columnNames = [id] }",
            List.of("DELETE 1, a", "INSERT 2, c"),
            to,
            "")
        .assertSucceeded();

    assertThat(to.rows("TABLE t")).containsExactly("2|c");
  }

  @Test
  void mysqlRowsWithALongKeyAreReplaced() {
    Schema from =
        postgresql(
            "CREATE TABLE t (id text PRIMARY KEY); INSERT INTO t SELECT md5(g::text) FROM generate_series(1, 60000) g");
    Schema to = Suite.mysql().missingSchema();
    Jobs.copy(from, to, "").assertSucceeded();
    from.sql("UPDATE t SET id = upper(id) WHERE id = md5('1')");

    assertThat(Jobs.copy(from, to, DROP_DATA).assertSucceeded().log())
        .contains("60000 read, 1 inserted, 0 updated, 1 deleted");
  }

  @Test
  void aTriggerIsNamedAndTheCountsAreTrue() {
    Schema from =
        postgresql("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1), (2), (3)");
    Schema to =
        postgresql(
            """
        CREATE TABLE t (id int PRIMARY KEY);
        CREATE FUNCTION odd() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NEW.id % 2 = 0 THEN RETURN NULL; END IF; RETURN NEW; END $$;
        CREATE TRIGGER only_odd BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION odd()""");

    assertThat(Jobs.copy(from, to, "").assertSucceeded().log())
        .contains("the trigger only_odd", "3 read, 2 inserted");
  }

  @Test
  void aMysqlTableWithoutTransactionsIsRefusedOnEitherSide() {
    Schema myisam =
        Suite.mysql()
            .newSchema()
            .sql("CREATE TABLE t (id int) ENGINE = MyISAM; INSERT INTO t VALUES (1)");
    Schema other = Suite.postgresql().missingSchema();

    assertThat(Jobs.copy(myisam, other, "").assertFailed())
        .contains("MyISAM", "snapshot = per_range");
    Suite.run(table(myisam.id("t")) + "snapshot = per_range", table(other.id("t")))
        .assertSucceeded();
    assertThat(Jobs.copy(other, myisam, DROP_DATA).assertFailed()).contains("ENGINE = InnoDB");
    assertThat(myisam.rows("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void aUserWhoMayCreateNoTableGetsTheSameAndOneWithTooFewRightsARefusal() {
    String role = Names.unique("loader");
    Schema from =
        postgresql(
            "CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 1), (2, 2)");
    Schema to = Suite.postgresql().newSchema();
    to.sql(
        """
        CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 0), (3, 3);
        CREATE ROLE %s LOGIN PASSWORD 'secret'; GRANT USAGE ON SCHEMA %s TO %1$s; GRANT SELECT, INSERT, UPDATE ON t TO %1$s"""
            .formatted(role, to.name()));
    Schema limited =
        new Schema(
            Suite.postgresql().with(Map.of("jdbc-user", role, "jdbc-password", "secret")),
            to.name());
    try {
      assertThat(Jobs.copy(from, limited, DROP_DATA).assertFailed())
          .contains("GRAVITINO-09", "lacks [DELETE]");
      Suite.run(table(from.id("t")) + "snapshot = per_range", table(limited.id("t")))
          .assertSucceeded();
      assertThat(to.rows("TABLE t ORDER BY id")).containsExactly("1|1", "2|2", "3|3");

      to.sql("ALTER TABLE t ENABLE ROW LEVEL SECURITY");
      assertThat(Jobs.copy(from, limited, "").assertFailed())
          .contains("GRAVITINO-09", "row-level security");
    } finally {
      to.sql("DROP OWNED BY %s; DROP ROLE %<s".formatted(role));
    }
  }

  @Test
  void aSchemaBlockChecksItsValuesAndWidensNothing() {
    Schema to = postgresql("CREATE TABLE t (code varchar(2) NOT NULL, price numeric(8, 2))");
    List<String> before = Jobs.columns(to, "t");
    String fields = "fields { code = string, price = \"decimal(38, 18)\" }";

    Jobs.fake(fields, List.of("INSERT de, 1.5"), to, "").assertSucceeded();
    assertThat(Jobs.fake(fields, List.of("INSERT deu, 1.5"), to, "").assertFailed())
        .contains("column code");

    assertThat(Jobs.columns(to, "t")).isEqualTo(before);
    assertThat(to.rows("TABLE t")).containsExactly("de|1.50");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void anAlterGivesWayToAnOpenReader(DatabaseCatalog database) throws SQLException {
    Schema from = postgresql("CREATE TABLE t AS SELECT 1 AS id, 2 AS added");
    Schema to = database.newSchema().sql("CREATE TABLE t (id int)");
    CompletableFuture<JobResult> job;

    try (Connection reader = database.database().connect(to.name());
        Statement statement = reader.createStatement()) {
      reader.setAutoCommit(false);
      statement.execute("SELECT * FROM t");
      job = CompletableFuture.supplyAsync(() -> Jobs.copy(from, to, ""));
      // The reader lets go only after these, so one that queued behind a waiting ALTER would never
      // end.
      for (long end = System.currentTimeMillis() + 3_000; System.currentTimeMillis() < end; ) {
        assertThat(CompletableFuture.supplyAsync(() -> to.rows("SELECT * FROM t")))
            .succeedsWithin(Duration.ofSeconds(20));
      }
      assertThat(job).isNotDone();
    }

    job.join().assertSucceeded();
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1|2");
  }

  @Test
  void aWrongStockOptionCreatesNothing() {
    Schema to = Suite.postgresql().missingSchema();

    assertThat(
            Jobs.copy(
                    postgresql("CREATE TABLE t (id int)"),
                    to,
                    "connector = Jdbc, options { driver = x }")
                .assertFailed())
        .contains("GRAVITINO-01", "url");
    assertThat(to.tables()).isEmpty();
  }
}
