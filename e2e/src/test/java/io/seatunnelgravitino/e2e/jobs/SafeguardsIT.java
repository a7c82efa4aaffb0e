package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copy;
import static io.seatunnelgravitino.e2e.jobs.Jobs.copyAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Jobs that would finish with rows merged, changed or gone, if nothing stopped them. */
class SafeguardsIT {
  private static final String MERGED = "two incoming rows have the same value for the key";

  private static JobResult twoPipelines(
      String from1, String to1, String from2, String to2, String secondSinkOptions) {
    return Suite.run(
        """
        env { job.mode = BATCH }
        source {
          Gravitino { table = "%s", result_table_name = one }
          Gravitino { table = "%s", result_table_name = two }
        }
        sink {
          Gravitino { table = "%s", source_table_name = one }
          Gravitino { table = "%s", source_table_name = two, %s }
        }
        """
            .formatted(from1, from2, to1, to2, secondSinkOptions));
  }

  @Test
  void sinkBlocksMindEachOther() {
    Schema in =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY); INSERT INTO a VALUES (1)");

    assertThat(
            twoPipelines(
                    in.id("a"),
                    in.id("backup"),
                    in.id("b"),
                    in.id("a"),
                    "data_save_mode = DROP_DATA")
                .assertFailed())
        .contains("the job reads this table");
    assertThat(
            twoPipelines(in.id("a"), in.id("both"), in.id("b"), in.id("both"), "names = keep")
                .assertFailed())
        .contains("two sink blocks write this table");
    assertThat(in.rows("SELECT * FROM a")).containsExactly("1");
  }

  @Test
  void aKeyThatATransformComputedMergesNoRows() {
    Schema in =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (code text PRIMARY KEY, v int); INSERT INTO t VALUES ('a', 1), ('A', 2)");

    JobResult result =
        Suite.run(
            """
            env { job.mode = BATCH, job.retry.times = 0 }
            source { Gravitino { table = "%s", result_table_name = t } }
            transform { Sql { source_table_name = t, result_table_name = u, query = "select lower(code) as code, v from t" } }
            sink { Gravitino { table = "%s", source_table_name = u } }
            """
                .formatted(in.id("t"), in.id("u")));

    assertThat(result.assertFailed()).contains(MERGED);
  }

  @Test
  void aKeyThatIgnoresCaseMergesNoRows() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (code text PRIMARY KEY); INSERT INTO t VALUES ('a'), ('A')");
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE EXTENSION IF NOT EXISTS citext SCHEMA public; CREATE TABLE t (code public.citext PRIMARY KEY)");

    assertThat(copy(from, to, "").assertFailed()).contains(MERGED);
  }

  @Test
  void rowSecurityThatHidesRowsStopsTheJobBeforeTheTargetIsEmptied() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE hidden (id int); INSERT INTO hidden VALUES (1); ALTER TABLE hidden ENABLE ROW LEVEL SECURITY");
    // The catalog's user may pass every policy, but a view reads as its owner.
    from.sql(
        "CREATE VIEW t AS SELECT * FROM hidden; GRANT SELECT ON hidden TO pg_monitor; ALTER VIEW t OWNER TO pg_monitor");
    Schema to =
        Suite.postgresql().newSchema().sql("CREATE TABLE t (id int); INSERT INTO t VALUES (9)");

    assertThat(copy(from, to, "data_save_mode = DROP_DATA").assertFailed())
        .contains("row-level security");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("9");
  }

  @ParameterizedTest
  @MethodSource("io.seatunnelgravitino.e2e.jobs.Jobs#databases")
  void noTableIsDroppedIfAForeignKeyProtectsOne(DatabaseCatalog database) {
    String tables =
        "CREATE TABLE orders (id int PRIMARY KEY); CREATE TABLE items (id int, FOREIGN KEY (id) REFERENCES orders (id));";
    Schema from = Suite.postgresql().newSchema().sql(tables);
    Schema to =
        database
            .newSchema()
            .sql(tables + "INSERT INTO orders VALUES (1); INSERT INTO items VALUES (1)");

    assertThat(copyAll(from, to, "", "schema_save_mode = RECREATE_SCHEMA").assertFailed())
        .contains("orders: the table cannot be dropped", "items depends on it");
    assertThat(to.rows("SELECT * FROM items")).containsExactly("1");
  }

  @Test
  void sequencesGoOnAndANullableOneStaysNullable() {
    String table =
        "CREATE SEQUENCE s; CREATE TABLE t (id int NOT NULL DEFAULT nextval('s'), invoice int DEFAULT nextval('s'));";
    Schema from = Suite.postgresql().newSchema().sql(table + "INSERT INTO t VALUES (70, NULL)");
    Schema existing = Suite.postgresql().newSchema().sql(table);
    Schema fresh = Suite.postgresql().missingSchema();

    copy(from, existing, "").assertSucceeded();
    copy(from, fresh, "").assertSucceeded();

    assertThat(existing.row("SELECT nextval('s')")).isEqualTo("71");
    assertThat(Jobs.columns(fresh, "t"))
        .containsExactly("id integer not null identity", "invoice integer");
  }

  @Test
  void aMysqlColumnBecomesTextWithItsDefaultButNotWithAnIndex() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (status text NOT NULL); INSERT INTO t VALUES ('a long status')");
    Schema to =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE t (status varchar(5) NOT NULL DEFAULT 'new', KEY by_status (status))");

    assertThat(copy(from, to, "").assertFailed())
        .contains("GRAVITINO-09", "its indexes would have to be dropped first");
    copy(from, to.sql("DROP INDEX by_status ON t"), "").assertSucceeded();

    assertThat(to.sql("INSERT INTO t () VALUES ()").rows("SELECT * FROM t"))
        .containsExactlyInAnyOrder("a long status", "new");
  }

  @Test
  void mysqlRoundsNoJsonNumber() {
    Schema from = Suite.mysql().newSchema();
    assumeFalse(from.row("SELECT VERSION()").contains("MariaDB"), "MariaDB keeps JSON as text");
    from.sql(
        "CREATE TABLE t (doc json); INSERT INTO t VALUES (JSON_OBJECT('n', 12345678901234567.89))");
    Schema to = Suite.mysql().missingSchema();

    assertThat(copy(from, to, "").assertFailed())
        .contains("column doc", "the JSON number 12345678901234567.89");
    copy(from, to, "column_types { doc = string }, schema_save_mode = RECREATE_SCHEMA")
        .assertSucceeded();

    assertThat(to.rows("SELECT * FROM t")).containsExactly("{\"n\": 12345678901234567.89}");
  }
}
