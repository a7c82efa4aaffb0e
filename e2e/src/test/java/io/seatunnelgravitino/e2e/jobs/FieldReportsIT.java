package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.copyAll;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Failures that users of similar tools reported. Two jobs make all the tables that the tests look
 * at.
 */
class FieldReportsIT {
  private static Schema inMysql;
  private static Schema inPostgresql;
  private static String notes;

  @BeforeAll
  static void copy() {
    Schema postgresql =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE text_key (code text PRIMARY KEY); INSERT INTO text_key VALUES ('a'), ('A'), ('a ');
                CREATE TABLE long_row (id int PRIMARY KEY, a varchar(16383), b varchar(16383), c varchar(16383), d varchar(9));
                INSERT INTO long_row VALUES (1, repeat('🦊', 16383), repeat('b', 16383), repeat('c', 16383), 'd');
                CREATE TABLE stamped (id serial PRIMARY KEY, at timestamp(3) DEFAULT now(), flag boolean DEFAULT true, dice float8 DEFAULT random(),
                  note varchar(20) DEFAULT 'it''s \\');
                COMMENT ON COLUMN stamped.id IS 'user''s id \\'; COMMENT ON TABLE stamped IS 'user''s \\'; INSERT INTO stamped (id) VALUES (7)""");
    Schema mysql =
        Suite.mysql()
            .newSchema()
            .sql(
                """
                SET sql_mode = '';
                CREATE TABLE one (id int PRIMARY KEY, n int, UNIQUE KEY idx (n)); CREATE TABLE two (id int PRIMARY KEY, n int, UNIQUE KEY idx (n));
                CREATE TABLE parted (id int PRIMARY KEY COMMENT 'user''s id') COMMENT 'In parts' PARTITION BY HASH (id) PARTITIONS 2;
                CREATE TABLE defaults (zero timestamp NOT NULL DEFAULT '0000-00-00 00:00:00', made datetime DEFAULT CURRENT_TIMESTAMP);
                CREATE TABLE kinds (u int unsigned, z bigint unsigned zerofill, l longtext, v varchar(100) CHARACTER SET utf8mb4, NAME int,
                  vb varbinary(100), e enum('x', 'y'), bits bit(8), b binary(2), wide decimal(39,0));
                INSERT INTO kinds VALUES (3349714808, 18446744073709551615, 'l', REPEAT('🦊', 100), 1, x'00ff', 'y', b'101', x'80', 1)""");
    inMysql = Suite.mysql().missingSchema();
    inPostgresql = Suite.postgresql().missingSchema();
    notes =
        copyAll(postgresql, inMysql, "", "").assertSucceeded().log()
            + copyAll(mysql, inPostgresql, "", "").assertSucceeded().log();
  }

  private static int load(Schema schema, String table) {
    return Suite.gravitino()
        .get(
            "/catalogs/"
                + schema.catalog().name()
                + "/schemas/"
                + schema.name()
                + "/tables/"
                + table)
        .status();
  }

  @Test
  void aStringKeyWithNoLengthIsIndexedAndTellsCasesApart() {
    assertThat(inMysql.rows("SELECT code FROM text_key")).containsExactlyInAnyOrder("a", "A", "a ");
    assertThat(inMysql.row("SHOW CREATE TABLE text_key"))
        .contains("varchar(768)", "PRIMARY KEY (`code`)");
  }

  @Test
  void longColumnsBecomeTextUntilTheRowFits() {
    assertThat(inMysql.row("SHOW CREATE TABLE long_row"))
        .contains("`a` text", "`c` text", "`d` varchar(9)");
    assertThat(inMysql.row("SELECT char_length(a), length(a) FROM long_row"))
        .isEqualTo("16383|65532");
  }

  @Test
  void twoKeysOfOneNameAreBothCreated() {
    assertThat(
            inPostgresql.row(
                "SELECT count(*) FROM pg_constraint WHERE contype = 'u' AND conrelid IN ('one'::regclass, 'two'::regclass)"))
        .isEqualTo("2");
  }

  @Test
  void aPartitionedTableKeepsKeyAndCommentsAndListsItsPartitioning() {
    assertThat(
            inPostgresql.row(
                "SELECT col_description(conrelid, 1), left(obj_description(conrelid), 8) FROM pg_constraint WHERE conrelid = 'parted'::regclass"))
        .isEqualTo("user's id|In parts");
    assertThat(notes).contains("parted: the partitioning");
  }

  @Test
  void knownDefaultsAreTranslatedAndTheOthersListed() {
    assertThat(Jobs.columns(inPostgresql, "defaults"))
        .containsExactly(
            "zero timestamp(0) with time zone not null",
            "made timestamp(0) without time zone default CURRENT_TIMESTAMP");
    assertThat(
            inMysql
                .sql("INSERT INTO stamped () VALUES ()")
                .row("SELECT id, at IS NULL, flag + 0, dice, note FROM stamped WHERE id > 7"))
        .isEqualTo("8|0|1|NULL|it's \\");
    assertThat(notes)
        .contains(
            "column zero: the default '0000-00-00 00:00:00'", "column dice: the default random()");
  }

  @Test
  void commentsAreStoredExactlyInMysql() {
    String ofTable = " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = 'stamped'";
    assertThat(
            inMysql.row(
                "SELECT COLUMN_COMMENT FROM information_schema.COLUMNS"
                    + ofTable
                    + " AND COLUMN_NAME = 'id'"))
        .isEqualTo("user's id \\");
    assertThat(inMysql.row("SELECT TABLE_COMMENT FROM information_schema.TABLES" + ofTable))
        .startsWith("user's \\ (");
  }

  @Test
  void mysqlTypesKeepTheirRangeLengthAndBytes() {
    assertThat(Jobs.columns(inPostgresql, "kinds"))
        .containsExactly(
            "u bigint",
            "z numeric(20,0)",
            "l text",
            "v character varying(100)",
            "NAME integer",
            "vb bytea",
            "e text",
            "bits bytea",
            "b bytea",
            "wide numeric");
    assertThat(inPostgresql.row("SELECT u, z, length(v), vb, e, bits, b FROM kinds"))
        .isEqualTo("3349714808|18446744073709551615|100|\\x00ff|y|\\x05|\\x8000");
  }

  @Test
  void gravitinoLoadsEveryTableThatWasCreated() {
    for (Schema schema : List.of(inMysql, inPostgresql)) {
      assertThat(schema.tables())
          .isNotEmpty()
          .allSatisfy(table -> assertThat(load(schema, table)).as(table).isEqualTo(200));
    }
  }

  @Test
  void noLogHasAPassword() {
    Jobs.databases()
        .forEach(
            catalog ->
                assertThat(notes)
                    .doesNotContain(catalog.database().catalogProperties().get("jdbc-password")));
  }
}
