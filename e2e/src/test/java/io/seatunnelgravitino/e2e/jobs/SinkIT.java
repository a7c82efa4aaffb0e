package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copy;
import static io.seatunnelgravitino.e2e.jobs.Jobs.fake;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SinkIT {
  private static final String DATABASES = "io.seatunnelgravitino.e2e.jobs.Jobs#databases";
  private static final String KEYLESS = "fields { id = int, name = string }";
  private static final String KEYED = KEYLESS + ", primaryKey { name = pk, columnNames = [id] }";

  @Test
  void keepsNativeTypesDefaultsAndCommentsAndContinuesSerials() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE DOMAIN year_of AS integer CHECK (VALUE > 1900);
                CREATE TABLE t (id smallserial PRIMARY KEY, ref uuid UNIQUE DEFAULT gen_random_uuid(), doc jsonb DEFAULT '{"a": "it''s"}',
                  tags varchar(9)[] DEFAULT '{a,"b c"}', code char(32), made year_of, label text NOT NULL DEFAULT 'O''Brien \\ co',
                  hash text DEFAULT md5('x'), since date DEFAULT CURRENT_DATE, at timestamptz(3) DEFAULT '2024-01-02 03:04:05+08');
                COMMENT ON TABLE t IS 'The user''s \\table'; COMMENT ON COLUMN t.id IS 'user''s id; \\n';
                INSERT INTO t (id, made) VALUES (41, 2000)""");
    Schema to = Suite.postgresql().missingSchema();

    JobResult result = copy(from, to, "").assertSucceeded();

    assertThat(Jobs.columns(to, "t"))
        .containsExactly(
            "id integer not null identity",
            "ref uuid default gen_random_uuid()",
            "doc jsonb default '{\"a\": \"it''s\"}'::jsonb",
            "tags character varying(9)[] default '{a,\"b c\"}'::character varying[]",
            "code character(32)",
            "made integer",
            "label text not null default 'O''Brien \\ co'::text",
            "hash text",
            "since date default CURRENT_TIMESTAMP",
            "at timestamp(3) with time zone default '2024-01-01 19:04:05+00'::timestamp with time zone");
    assertThat(to.rows("SELECT * FROM t")).isEqualTo(from.rows("SELECT * FROM t"));
    assertThat(to.row("SELECT col_description('t'::regclass, 1)")).isEqualTo("user's id; \\n");
    assertThat(to.row("SELECT obj_description('t'::regclass)")).startsWith("The user's \\table");
    assertThat(
            to.rows(
                "SELECT contype FROM pg_constraint WHERE conrelid = 't'::regclass AND contype <> 'n' ORDER BY 1"))
        .containsExactly("p", "u");
    assertThat(to.row("INSERT INTO t DEFAULT VALUES RETURNING id")).isEqualTo("42");
    assertThat(result.log()).containsOnlyOnce("column hash: the default md5('x'::text)");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void appliesInsertsUpdatesAndDeletesByKeyAndRerunsWithoutDuplicates(DatabaseCatalog database) {
    Schema to = database.missingSchema();
    List<String> changes =
        List.of(
            "INSERT 1, a",
            "INSERT 2, b",
            "INSERT 3, c",
            "UPDATE_BEFORE 1, a",
            "UPDATE_AFTER 1, A",
            "DELETE 2, b",
            "UPDATE_BEFORE 3, c",
            "UPDATE_AFTER 4, c",
            "INSERT 2, again");

    fake(KEYED, changes, to, "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|A", "2|again", "4|c");

    fake(KEYED, List.of("INSERT 5, e", "INSERT 1, new"), to, "").assertSucceeded();
    fake(KEYED, List.of("DELETE 4, c"), to, "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|new", "2|again", "5|e");
  }

  @ParameterizedTest
  @MethodSource(DATABASES)
  void matchesAnExistingTableByNameAndByItsKeyButMergesNoTwoRows(DatabaseCatalog database) {
    Schema to =
        database
            .newSchema()
            .sql(
                "CREATE TABLE t (extra int DEFAULT 7, name text, id bigint PRIMARY KEY); INSERT INTO t VALUES (0, 'old', 1)");
    String upperCase = "fields { ID = int, Name = string }";

    fake(upperCase, List.of("INSERT 1, a", "INSERT 2, b"), to, "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("0|a|1", "7|b|2");

    List<String> twins = List.of("INSERT 3, first", "INSERT 3, second");
    assertThat(fake(upperCase, twins, to, "").assertFailed())
        .contains("two incoming rows have the same value for the key", "primary_keys = [id]");
    assertThat(to.row("SELECT count(*) FROM t")).isEqualTo("2");
    fake(upperCase, twins, to, "primary_keys = [id]").assertSucceeded();
    assertThat(to.row("SELECT name FROM t WHERE id = 3")).isEqualTo("second");
  }

  @Test
  void refusesATableThatCannotTakeTheRowsBeforeOneMoves() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int PRIMARY KEY, n bigint, v text); INSERT INTO t VALUES (1, 1, '1')");
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int, n int PRIMARY KEY, v int, needed int NOT NULL); INSERT INTO t VALUES (9, 9, 9, 9)");

    assertThat(copy(from, to, "schema_evolution = fail, data_save_mode = DROP_DATA").assertFailed())
        .contains(
            "GRAVITINO-09",
            "4 problems",
            "the key [id] and the target has [n]",
            "widen column n",
            "column v",
            "column needed");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("9|9|9|9");
  }

  @Test
  void replacesNoMysqlRowThatHasAnotherKey() {
    Schema to =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE t (code varchar(9) COLLATE utf8mb4_general_ci PRIMARY KEY, n int UNIQUE); INSERT INTO t VALUES ('a', 1)");
    String schema =
        "columns = [{ name = code, type = string, columnLength = 9 }, { name = n, type = int }], primaryKey { name = pk, columnNames = [code] }";

    assertThat(fake(schema, List.of("INSERT A, 2"), to, "").assertFailed())
        .contains("a row would replace one that has another value for [code]");
    assertThat(fake(schema, List.of("INSERT b, 1"), to, "").assertFailed())
        .contains("break a constraint", "Duplicate entry '1'");
    fake(schema, List.of("INSERT a, 5"), to, "").assertSucceeded();
    assertThat(to.rows("SELECT * FROM t")).containsExactly("a|5");
  }

  @Test
  void stopsAtAValueThatItsColumnWouldChange() {
    Schema to = Suite.postgresql().missingSchema();

    assertThat(
            fake(
                    "fields { v = \"decimal(5,3)\" }",
                    List.of("INSERT \"1.005\""),
                    to,
                    "column_types { v = \"decimal(5,2)\" }")
                .assertFailed())
        .contains("GRAVITINO-10", to.id("t") + ", column v", "'1.005' does not fit decimal(5,2)");
    assertThat(
            fake(KEYLESS, List.of("DELETE 1, a"), Suite.postgresql().missingSchema(), "")
                .assertFailed())
        .contains("Set primary_keys");
  }

  @Test
  void writesNestedValuesOfAStockSourceAsArraysAndJson() {
    Schema to = Suite.postgresql().missingSchema();

    fake(
            "fields { tags = \"array<string>\", counts = \"map<string,bigint>\" }",
            List.of("INSERT [\"a\\\"\", \"NULL\"], { k = 9007199254740993 }"),
            to,
            "")
        .assertSucceeded();

    assertThat(to.row("SELECT tags[1], tags[2] IS NULL, counts->>'k' FROM t"))
        .isEqualTo("a\"|f|9007199254740993");
  }

  @Test
  void takesTheTablesOfTheStockJdbcSource() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(
                "CREATE TABLE t (id int unsigned PRIMARY KEY, name varchar(100), doc json); INSERT INTO t VALUES (3349714808, 'é', '[1]')");
    Schema to = Suite.postgresql().missingSchema();
    Map<String, String> login = from.catalog().database().catalogProperties();

    Suite.run(
            """
            env { job.mode = BATCH }
            source { Jdbc { url = "%s/%s", driver = com.mysql.cj.jdbc.Driver, user = "%s", password = "%s", table_path = "%2$s.t" } }
            sink { Gravitino { table = "%s" } }
            """
                .formatted(
                    login.get("jdbc-url"),
                    from.name(),
                    login.get("jdbc-user"),
                    login.get("jdbc-password"),
                    to.id("${table_name}")))
        .assertSucceeded();

    assertThat(Jobs.columns(to, "t"))
        .startsWith("id bigint not null", "name character varying(100)");
    assertThat(to.rows("SELECT * FROM t")).containsExactly("3349714808|é|[1]");
  }
}
