package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copyAll;
import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.DatabaseCatalog;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManyTablesIT {
  @Test
  void copiesAParentForItsPartitionsLeavesOutTheExcludedAndOverridesOneTable() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE sales (id int PRIMARY KEY) PARTITION BY RANGE (id);
                CREATE TABLE sales_low PARTITION OF sales FOR VALUES FROM (0) TO (10);
                CREATE TABLE sales_high PARTITION OF sales FOR VALUES FROM (10) TO (20);
                CREATE TABLE "a.b.c" (n int); CREATE TABLE tmp_1 (n int); CREATE TABLE people (id int, secret text);
                INSERT INTO sales VALUES (1), (15); INSERT INTO people VALUES (1, 'x'), (2, 'y'); INSERT INTO "a.b.c" VALUES (7)""");
    Schema to = Suite.postgresql().missingSchema();

    JobResult result =
        copyAll(
                from,
                to,
                "exclude = [\""
                    + from.id("tmp_*")
                    + "\"], table_overrides { people { columns = [id], where = \"id > 1\" } }",
                "table_overrides { people { primary_keys = [id], table = \""
                    + to.id("${database_name}_folk")
                    + "\" } }")
            .assertSucceeded();

    assertThat(to.tables()).containsExactly("a_b_c", from.name() + "_folk", "sales");
    assertThat(to.rows("SELECT * FROM sales ORDER BY id")).containsExactly("1", "15");
    assertThat(to.rows("SELECT * FROM a_b_c")).containsExactly("7");
    assertThat(to.rows("SELECT * FROM " + from.name() + "_folk")).containsExactly("2");
    assertThat(result.log()).containsOnlyOnce("the partitioning by RANGE (id)");
  }

  @Test
  void reportsEveryProblemAtOnceAndCreatesNothing() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE fine (n int); CREATE TABLE \"Orders\" (n int); CREATE TABLE orders (n int); CREATE TABLE odd (\"unit price\" int, \"a?\" int)");
    Schema to = Suite.mysql().missingSchema();

    assertThat(
            copyAll(from, to, "", "table_overrides { fien { primary_keys = [n] } }").assertFailed())
        .contains(
            "4 problems",
            "column unit price",
            "column a?",
            "would land here",
            "table_overrides",
            "Did you mean fine?");
    assertThat(to.tables()).isEmpty();

    copyAll(
            from,
            to,
            "",
            "names = normalize, table_overrides { \""
                + from.name()
                + ".Orders\" { table = \""
                + to.id("orders_2")
                + "\" } }")
        .assertSucceeded();
    assertThat(to.tables()).containsExactly("fine", "odd", "orders", "orders_2");
  }

  @Test
  void mergesShardsOnPurposeButNeverTheirRows() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                "CREATE TABLE s1 (id int PRIMARY KEY); CREATE TABLE s2 (id int PRIMARY KEY); INSERT INTO s1 VALUES (1); INSERT INTO s2 VALUES (2)");
    Schema to = Suite.postgresql().missingSchema();
    String shards = "tables = [\"" + from.id("s*") + "\"]";

    Suite.run(shards, table(to.id("t"))).assertSucceeded();
    assertThat(to.rows("SELECT * FROM t ORDER BY id")).containsExactly("1", "2");

    from.sql("INSERT INTO s2 VALUES (1)");
    assertThat(Suite.run(shards, table(to.id("t"))).assertFailed())
        .contains("two incoming rows have the same value for the key");
  }

  @Test
  void loadsSparinglyAndLogsProgress() {
    int count = 60;
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                IntStream.range(0, count)
                    .mapToObj(
                        n ->
                            "CREATE TABLE t"
                                + n
                                + " (id int PRIMARY KEY); INSERT INTO t"
                                + n
                                + " VALUES (1);")
                    .collect(Collectors.joining()));
    Schema to = Suite.mysql().missingSchema();
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      String uri = "uri = \"" + gateway.uri() + "\"";

      JobResult result = copyAll(from, to, uri, uri).assertSucceeded();

      assertThat(to.tables()).hasSize(count);
      assertThat(result.log())
          .contains("Planned 50 of 60 tables", "Prepared 50 of 60 tables", "part 60 of");
      assertThat(loads(gateway, from)).hasSize(count).doesNotHaveDuplicates();
      // Only to confirm the create. None goes into the missing schema.
      assertThat(loads(gateway, to)).hasSize(count).doesNotHaveDuplicates();

      copyAll(from, to, uri, uri).assertSucceeded();

      assertThat(loads(gateway, from)).hasSize(2 * count);
      assertThat(loads(gateway, to))
          .hasSize(2 * count)
          .allMatch(load -> load.endsWith("MODIFY_TABLE"));
    }
  }

  private static List<String> loads(Gateway gateway, Schema schema) {
    return gateway.requests().stream()
        .filter(it -> it.contains(schema.name() + "/tables/"))
        .toList();
  }

  /**
   * The first table's SQL changes the others after they were planned and before they are altered.
   */
  @Test
  void plansNoChangeFromWhatItLoadedEarlier() {
    String tables =
        "CREATE TABLE a (id int PRIMARY KEY%1$s); CREATE TABLE b (id int PRIMARY KEY%1$s);";
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                tables.formatted(", note varchar(20)")
                    + "INSERT INTO b VALUES (1, 'seven letters')");
    Schema to = Suite.postgresql().newSchema().sql(tables.formatted(""));
    String sql = "ALTER TABLE b ADD IF NOT EXISTS note varchar(5)";
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      String sink =
          "uri = \"%s\", data_save_mode = CUSTOM_PROCESSING, custom_sql = \"%s\""
              .formatted(gateway.uri(), sql);

      JobResult result = copyAll(from, to, "", sink).assertSucceeded();

      assertThat(gateway.requests()).filteredOn(it -> it.matches("PUT .*/tables/b")).hasSize(1);
      assertThat(result.log()).doesNotContainPattern("\\.b: add");
    }
    assertThat(Jobs.columns(to, "b")).contains("note character varying(20)");
    assertThat(to.rows("SELECT * FROM b")).containsExactly("1|seven letters");
  }

  /** Ten loads at once would stall a MySQL catalog of Gravitino 1.3.0, for all its users. */
  @Test
  void asksAboutOneMysqlTableAtATimeAndAboutSeveralOthers() {
    Schema from = Suite.mysql().newSchema();
    IntStream.range(0, 12).forEach(n -> from.sql("CREATE TABLE t" + n + " (seen datetime)"));
    try (Gateway gateway = Suite.gravitino().newGateway()) {
      String uri = "uri = \"" + gateway.uri() + "\"";

      copyAll(from, Suite.mysql().missingSchema(), uri, uri).assertSucceeded();

      assertThat(gateway.mostTableRequestsAtOnce()).isEqualTo(1);

      copyAll(from, Suite.postgresql().missingSchema(), "", uri).assertSucceeded();

      assertThat(gateway.mostTableRequestsAtOnce()).isBetween(2, 8);
    }
  }

  @Test
  void usesOneConnectionOnEachSideForAllTables() {
    Schema from = Suite.postgresql().newSchema();
    Schema to = Suite.postgresql().newSchema();
    List<String> names = List.of("a", "b", "c", "d");
    for (String name : names) {
      from.sql("CREATE VIEW " + name + " AS SELECT pg_backend_pid() AS reader");
      to.sql("CREATE TABLE " + name + " (reader int, writer int DEFAULT pg_backend_pid())");
    }

    Suite.run(
            "tables = " + names.stream().map(name -> '"' + from.id(name) + '"').toList(),
            table(to.id("${table_name}")))
        .assertSucceeded();

    assertThat(names.stream().map(name -> to.row("SELECT * FROM " + name)).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("io.seatunnelgravitino.e2e.jobs.Jobs#databases")
  void aBadRowLeavesNoDuplicatesThroughRetries(DatabaseCatalog database) {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE good (n int NOT NULL); INSERT INTO good SELECT generate_series(1, 2500);
                CREATE TABLE poor (n int NOT NULL); INSERT INTO poor SELECT generate_series(1, 2500)""");
    // Only the database finds this one, and only as the last checkpoint is taken.
    Schema to =
        database
            .newSchema()
            .sql("CREATE TABLE poor (n int NOT NULL, CONSTRAINT not_2400 CHECK (n <> 2400))");

    for (int parallelism : new int[] {1, 2}) {
      String job = Suite.job("tables = [\"" + from.id("*") + "\"]", table(to.id("${table_name}")));
      assertThat(
              Suite.run(job.replace("BATCH", "BATCH, parallelism = " + parallelism)).assertFailed())
          .contains(to.id("poor"), "not_2400");
      assertThat(to.row("SELECT (SELECT count(*) FROM good), (SELECT count(*) FROM poor)"))
          .isEqualTo("0|0");
    }

    from.sql("DELETE FROM poor WHERE n = 2400");
    Suite.run(
            Suite.job("tables = [\"" + from.id("*") + "\"]", table(to.id("${table_name}")))
                .replace("BATCH", "BATCH, parallelism = 2, checkpoint.interval = 100"))
        .assertSucceeded();
    assertThat(to.row("SELECT (SELECT count(*) FROM good), (SELECT count(*) FROM poor)"))
        .isEqualTo("2500|2499");
  }
}
