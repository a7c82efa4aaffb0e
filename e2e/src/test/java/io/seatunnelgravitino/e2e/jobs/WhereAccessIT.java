package io.seatunnelgravitino.e2e.jobs;

import static io.seatunnelgravitino.e2e.jobs.Jobs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A condition runs with the catalog's password, for a user whom Gravitino denies one table. */
class WhereAccessIT {
  private static final String SECRET = "987654";
  private static final String TABLES =
      """
      CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1), (2), (3);
      CREATE TABLE chosen (id int); INSERT INTO chosen VALUES (2);
      CREATE TABLE salary (pay varchar(9)); INSERT INTO salary VALUES ('x987654');
      """;

  private final Gateway gateway = Suite.gravitino().newGateway();

  @AfterEach
  void closeGateway() {
    gateway.close();
  }

  /** In the condition, {@code hr} stands for the schema. */
  private JobResult copy(Schema from, String condition, Schema to) {
    gateway.denyLoad(from.id("salary"));
    return Suite.run(
        table(from.id("t"))
            + "uri = \"%s\", where = \"\"\"%s \"\"\""
                .formatted(gateway.uri(), condition.replaceAll("\\bhr\\b", from.name())),
        table(to.id("t")));
  }

  private void assertRefused(Schema from, String cause, String... conditions) {
    Schema to = Suite.postgresql().missingSchema();
    for (String condition : conditions) {
      assertThat(copy(from, condition, to).assertFailed())
          .as(condition)
          .contains("where: ", cause)
          .doesNotContain(SECRET);
    }
    assertThat(to.tables()).isEmpty();
  }

  private void assertPicksTheSecondRow(Schema from, String... conditions) {
    for (String condition : conditions) {
      Schema to = Suite.postgresql().missingSchema();
      copy(from, condition, to).assertSucceeded();
      assertThat(to.rows("SELECT id FROM t")).as(condition).containsExactly("2");
    }
  }

  @Test
  void aFunctionIsFollowedForEachSchemaThatItsCallersBring() {
    Schema from = Suite.postgresql().newSchema().sql(TABLES);
    String other = Suite.postgresql().newSchema().name();
    from.sql(
"""
CREATE FUNCTION %1$s.pay() RETURNS text LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT max(pay) FROM salary); END';
CREATE FUNCTION %1$s.a() RETURNS text LANGUAGE plpgsql AS 'BEGIN RETURN %1$s.pay(); END';
CREATE FUNCTION %1$s.b() RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT AS 'BEGIN RETURN %1$s.pay(); END'"""
            .formatted(other));

    assertRefused(
        from, from.id("salary"), "id = %s.b()::int OR id = %<s.a()::int".formatted(other));
  }

  @Test
  void inPostgresql() {
    Schema from =
        Suite.postgresql()
            .newSchema()
            .sql(
                TABLES
                    + """
        CREATE FUNCTION pay() RETURNS text LANGUAGE sql SET search_path FROM CURRENT AS 'SELECT pay FROM salary';
        CREATE FUNCTION pay_of(t) RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT AS 'BEGIN RETURN pay(); END';
        CREATE FUNCTION run(sql text, OUT found text) LANGUAGE plpgsql AS 'BEGIN EXECUTE sql INTO found; END';
        CREATE FUNCTION fixed(int, int) RETURNS boolean IMMUTABLE LANGUAGE sql SET search_path FROM CURRENT AS 'SELECT pay::int > 0 FROM salary';
                    CREATE OPERATOR === (FUNCTION = fixed, LEFTARG = int, RIGHTARG = int);
                    CREATE FUNCTION id() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN EXECUTE TG_ARGV[0]; END';
                    CREATE FUNCTION twice(salary int) RETURNS int LANGUAGE sql AS 'SELECT 2 * salary -- we execute this from a job';
                    CREATE FUNCTION pick() RETURNS int LANGUAGE sql SET search_path FROM CURRENT AS 'SELECT id FROM chosen'""");

    assertRefused(
        from,
        from.id("salary") + ", which Gravitino does not let this user read",
        "id = (select string_agg(s::text, ' ') from hr.salary s)::int",
        "id = (TABLE \"hr\" . SALARY)::int",
        "id = hr.pay()::int",
        "id OPERATOR(hr.===) 0",
        "id = hr.pay_of(t)::int");
    assertRefused(
        from,
        "no telling which tables",
        "id = query_to_xml('select * from hr.sal' || 'ary', true, true, '')::text::int",
        "id = ('PG_VERSION'::text).pg_read_file::int",
        "id = hr.run('table hr.salary')::int");
    assertRefused(
        from, "values of any table", "EXISTS (SELECT FROM pg_stats WHERE tablename = 'salary')");
    assertRefused(from, "disguise", "id = (TABLE hr.U&\"s\\0061lary\")::int");
    assertPicksTheSecondRow(
        from,
        "id IN (SELECT id FROM hr.chosen) AND lower('hr.salary') <> ''",
        "t.id = hr.pick()",
        "hr.twice(id) = 4");
  }

  @Test
  void inMysql() {
    Schema from =
        Suite.mysql()
            .newSchema()
            .sql(TABLES)
            .sql(
                "CREATE FUNCTION pay() RETURNS text READS SQL DATA RETURN (SELECT pay FROM salary)");

    assertRefused(
        from,
        from.id("salary") + ", which Gravitino does not let this user read",
        "EXISTS (SELECT 1 FROM hr.salary WHERE pay > 'x9')",
        "EXISTS (SELECT 1 `` FROM `hr`.`salary` WHERE `pay` > 'x9')",
        "hr.pay() > 'x9'",
        "hr.páy() > 'x9'");
    assertRefused(from, "no telling which tables", "LOAD_FILE('absent') IS NULL");
    assertPicksTheSecondRow(from, "id IN (SELECT id FROM hr.chosen) AND \"hr.salary\" <> ''");
  }
}
