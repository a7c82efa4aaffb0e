package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** PostgreSQL tables that show the rows of others. */
class InheritanceIT {
  private static final String FAMILY =
      """
      CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE child (PRIMARY KEY (id)) INHERITS (t);
      CREATE TABLE grandchild () INHERITS (child); CREATE TABLE "it's" () INHERITS (t);
      INSERT INTO t VALUES (1); INSERT INTO child VALUES (2);
      INSERT INTO grandchild VALUES (3); INSERT INTO "it's" VALUES (4)""";

  private static List<String> ids(Schema schema, String table) {
    return schema.rows("SELECT id FROM " + table + " ORDER BY id");
  }

  @Test
  void eachRowGoesToTheNearestTableThatTheJobReads() {
    Schema from = Suite.postgresql().newSchema().sql(FAMILY);
    Schema all = Suite.postgresql().missingSchema();
    Schema some = Suite.mysql().missingSchema();
    Schema one = Suite.postgresql().missingSchema();

    Jobs.copyAll(from, all, "", "names = normalize").assertSucceeded();
    Jobs.copyAll(
            from,
            some,
            "exclude = [\"%s\", \"%s\"]".formatted(from.id("grandchild"), from.id("it*")),
            "")
        .assertSucceeded();
    Jobs.copy(from, one, "").assertSucceeded();

    assertThat(
            Stream.of("t", "child", "grandchild", "it_s")
                .map(name -> all.row("SELECT id FROM " + name)))
        .containsExactly("1", "2", "3", "4");
    assertThat(ids(some, "t")).containsExactly("1", "4");
    assertThat(ids(some, "child")).containsExactly("2", "3");
    assertThat(ids(one, "t")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aPartitionInAnotherSchemaIsLeftOutOfEveryRangeOfItsParent() {
    Schema archive = Suite.postgresql().newSchema();
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int PRIMARY KEY) PARTITION BY HASH (id);
        CREATE TABLE recent PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE %s.old PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1);
        INSERT INTO t SELECT generate_series(1, 50000)"""
                    .formatted(archive.name()));
    Schema to = Suite.postgresql().missingSchema();

    Suite.run(
            "tables = [\"%s\", \"%s\"]".formatted(from.id("*"), archive.id("*")),
            table(to.id("${table_name}")))
        .assertSucceeded();

    assertThat(
            to.row("SELECT count(*), count(DISTINCT id) FROM (TABLE t UNION ALL TABLE old) rows"))
        .isEqualTo("50000|50000");
  }

  @Test
  void dropDataLeavesTheTablesThatInherit() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql("CREATE TABLE t (id int NOT NULL); INSERT INTO t VALUES (9)");
    Schema to = Suite.postgresql().newSchema().sql(FAMILY);

    Jobs.copy(from, to, "data_save_mode = DROP_DATA").assertSucceeded();

    assertThat(ids(to, "t")).containsExactly("2", "3", "4", "9");
  }

  @Test
  void noSaveModeDestroysTheSourceThroughARelative() {
    Schema schema =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
     CREATE TABLE t (id int) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF t DEFAULT;
     INSERT INTO t VALUES (1)""");
    String mode = "data_save_mode = DROP_DATA";

    assertThat(Suite.run(table(schema.id("part")), table(schema.id("t")) + mode).assertFailed())
        .contains("shares its rows");
    assertThat(Suite.run(table(schema.id("t")), table(schema.id("part")) + mode).assertFailed())
        .contains("shares its rows");

    assertThat(ids(schema, "t")).containsExactly("1");
  }

  @Test
  void aPartitionedTableIsEmptiedButNotDropped() {
    Schema from =
        Suite.postgresql().newSchema().sql("CREATE TABLE t (id int); INSERT INTO t VALUES (9)");
    Schema to =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
        CREATE TABLE t (id int) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF t DEFAULT;
        INSERT INTO t VALUES (1)""");

    assertThat(Jobs.copy(from, to, "schema_save_mode = RECREATE_SCHEMA").assertFailed())
        .contains("cannot be dropped", to.name() + ".part");
    assertThat(
            Suite.run(
                    table(from.id("t")),
                    table(to.id("part")) + "schema_save_mode = RECREATE_SCHEMA")
                .assertFailed())
        .contains("cannot be dropped", to.name() + ".t");
    assertThat(ids(to, "t")).containsExactly("1");

    Jobs.copy(from, to, "data_save_mode = DROP_DATA").assertSucceeded();
    assertThat(ids(to, "part")).containsExactly("9");
  }
}
