package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.database.Database;
import io.seatunnelgravitino.e2e.engine.JobResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Gravitino 1.3.0 pastes text into SQL. Whatever is sent must be stored exactly, or left out and
 * reported, or refused by us; and the table beside it must be untouched.
 */
class AwkwardTextIT {
  private static final List<String> PIECES =
      List.of(
          "'",
          "''",
          "\\",
          "\\'",
          "\\\\",
          "\"",
          "`",
          ";",
          "--",
          "/*",
          "*/",
          "#",
          "$$",
          "%s",
          "?",
          "{fn now()}",
          "\n",
          "\t",
          " ",
          ",",
          ")",
          "(",
          "é",
          "表",
          "😀",
          "NULL",
          "::text",
          "\\n",
          "a",
          "Z",
          "'); DROP TABLE bystander; --",
          "CURRENT_TIMESTAMP");
  private static final int COLUMNS = 8;
  private static final int SCALE = Integer.getInteger("text.scale", 1);

  private final Random random = new Random(Long.getLong("text.seed", 1));
  private final List<Schema> targets = new ArrayList<>();

  private String text() {
    return random
        .ints(1 + random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static boolean isMysql(Schema schema) {
    return schema.catalog().name().equals("mysql");
  }

  private static Schema newSchema(String engine) {
    return (engine.equals("mysql") ? Suite.mysql() : Suite.postgresql()).newSchema();
  }

  private Schema newTarget(String engine) {
    targets.add(
        newSchema(engine).sql("CREATE TABLE bystander (id int); INSERT INTO bystander VALUES (1)"));
    return targets.get(targets.size() - 1);
  }

  @AfterEach
  void theBystanderIsUntouched() {
    targets.forEach(
        target -> assertThat(target.rows("SELECT * FROM bystander")).containsExactly("1"));
  }

  private static String literal(Schema schema, String text) {
    return "'" + (isMysql(schema) ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
  }

  private static String hocon(String text) {
    return new TextNode(text).toString();
  }

  /**
   * The table's comment, then each column's comment, then each column's default; empty for none.
   */
  private static List<String> texts(Schema schema, String table) {
    String mysql =
        " FROM information_schema.%s WHERE table_schema = database() AND table_name = '"
            + table
            + "'";
    List<String> texts = new ArrayList<>();
    texts.add(
        schema
            .row(
                isMysql(schema)
                    ? "SELECT table_comment" + mysql.formatted("tables")
                    : "SELECT coalesce(obj_description('" + table + "'::regclass), '')")
            .replaceFirst(" ?\\(From Gravitino, DO NOT EDIT: [^)]+\\)$", ""));
    texts.addAll(
        schema.rows(
            isMysql(schema)
                ? "SELECT column_comment"
                    + mysql.formatted("columns")
                    + " ORDER BY ordinal_position"
                : "SELECT coalesce(col_description(attrelid, attnum), '') FROM pg_attribute WHERE attnum > 0 AND attrelid = '"
                    + table
                    + "'::regclass ORDER BY attnum"));
    schema.sql("DELETE FROM %1$s; INSERT INTO %1$s (c0) VALUES (DEFAULT)".formatted(table));
    schema
        .catalog()
        .database()
        .query(schema.name(), "SELECT * FROM " + table)
        .get(0)
        .forEach(value -> texts.add(Objects.toString(value, "")));
    return texts;
  }

  private static void assertStoredOrReported(
      List<String> meant, Schema to, String table, JobResult result) {
    List<String> stored = texts(to, table);
    assertThat(stored).hasSameSizeAs(meant);
    int exact = 0;
    for (int i = 0; i < meant.size(); i++) {
      if (stored.get(i).equals(meant.get(i))) {
        exact++;
        continue;
      }
      String note =
          to.id(table)
              + (i == 0 ? "" : ", column c" + (i - 1) % COLUMNS)
              + (i > COLUMNS ? ": the default" : ": the comment");
      assertThat(stored.get(i)).as("%s, meant as <%s>", note, meant.get(i)).isEmpty();
      assertThat(result.log().contains(note))
          .as("a report of %s <%s>", note, meant.get(i))
          .isTrue();
    }
    assertThat(exact).as("stored exactly in " + table).isGreaterThan(meant.size() / 2);
  }

  @ParameterizedTest
  @CsvSource({"pg, pg", "pg, mysql", "mysql, pg", "mysql, mysql"})
  void commentsAndDefaultsOfASourceTable(String source, String target) {
    Schema from = newSchema(source);
    Schema to = newTarget(target);
    for (int table = 0; table < 6 * SCALE; table++) {
      StringJoiner columns = new StringJoiner(", ");
      StringBuilder comments = new StringBuilder();
      for (int i = 0; i < COLUMNS; i++) {
        String comment = literal(from, text());
        columns.add(
            "c%d varchar(200) DEFAULT %s".formatted(i, literal(from, text()))
                + (isMysql(from) ? " COMMENT " + comment : ""));
        comments.append("; COMMENT ON COLUMN t%d.c%d IS %s".formatted(table, i, comment));
      }
      from.sql(
          "CREATE TABLE t%d (%s)".formatted(table, columns)
              + (isMysql(from) ? " COMMENT " : comments + "; COMMENT ON TABLE t" + table + " IS ")
              + literal(from, text()));
    }
    JobResult result =
        Suite.run(
                "tables = [\"" + from.id("*") + "\"]", "table = \"" + to.id("${table_name}") + "\"")
            .assertSucceeded();
    from.tables().forEach(table -> assertStoredOrReported(texts(from, table), to, table, result));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg", "mysql"})
  void commentsAndDefaultsOfAJobFile(String target) {
    Schema to = newTarget(target);
    for (int table = 0; table < SCALE; table++) {
      List<String> meant = Stream.generate(this::text).limit(1 + 2 * COLUMNS).toList();
      String columns =
          IntStream.range(0, COLUMNS)
              .mapToObj(
                  i ->
                      "{ name = c%d, type = string, columnLength = 200, nullable = true, comment = %s, defaultValue = %s }"
                          .formatted(i, hocon(meant.get(1 + i)), hocon(meant.get(1 + COLUMNS + i))))
              .collect(Collectors.joining(", "));
      JobResult result =
          Suite.run(
                  typedJob(
                      "comment = %s, schema { columns = [%s] }"
                          .formatted(hocon(meant.get(0)), columns),
                      to.id("t" + table),
                      ""))
              .assertSucceeded();
      assertStoredOrReported(meant, to, "t" + table, result);
    }
  }

  private static String typedJob(String source, String target, String sinkOptions) {
    return """
        env { job.mode = BATCH, job.retry.times = 0 }
        source { FakeSource { row.num = 1, %s } }
        sink { Gravitino { table = %s
          %s } }
        """
        .formatted(source, hocon(target), sinkOptions);
  }

  /** Whether the job made its table. If not, the refusal must be ours, and come before any SQL. */
  private static boolean made(Schema to, JobResult result, String what) {
    if (!result.succeeded()) {
      assertThat(result.assertFailed()).as(what).containsPattern("GRAVITINO-0[189]");
      assertThat(to.tables()).as(what).containsExactly("bystander");
    }
    return result.succeeded();
  }

  private static String ofColumn(Schema schema, String field) {
    return schema.row(
        "SELECT %s FROM information_schema.columns WHERE table_schema = '%s' AND table_name <> 'bystander'"
            .formatted(field, schema.name()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg", "mysql"})
  void names(String target) {
    for (int i = 0; i < 6 * SCALE; i++) {
      String name = "n" + (i % 3 == 0 ? "É表$" + i : text());
      String table = i % 2 == 0 ? name : "t";
      String column = i % 2 == 0 ? "c" : name;
      Schema to = newTarget(target);
      JobResult result;
      if (i % 4 < 2) {
        Schema from = newSchema("pg");
        Database database = from.catalog().database();
        from.sql(
            "CREATE TABLE %s (%s int)".formatted(database.quote(table), database.quote(column)));
        result =
            Suite.run(
                "tables = [\"" + from.id("*") + "\"]",
                "table = \"" + to.id("${table_name}") + "\"");
      } else {
        result =
            Suite.run(
                typedJob(
                    "schema { columns = [{ name = %s, type = int }] }".formatted(hocon(column)),
                    to.id("`" + table.replace("`", "``") + "`"),
                    ""));
      }
      if (made(to, result, name)) {
        assertThat(ofColumn(to, "table_name, column_name")).isEqualTo(table + "|" + column);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg", "mysql"})
  void externalTypesOfAJobFile(String target) {
    for (int i = 0; i < 4 * SCALE; i++) {
      Schema to = newTarget(target);
      String type =
          List.of("text", "varchar(5)", "text); DROP TABLE bystander; --", "text, extra int")
                  .get(i % 4)
              + (i % 4 < 2 ? text() : "");
      String options = "column_types { c = " + hocon("external(" + type + ")") + " }";
      if (made(
          to, Suite.run(typedJob("schema { fields { c = string } }", to.id("t"), options)), type)) {
        assertThat(
                ofColumn(
                    to,
                    isMysql(to)
                        ? "column_type"
                        : "concat(udt_name, '(' || character_maximum_length || ')')"))
            .isEqualTo(type.strip());
      }
    }
  }

  @Test
  void enumLabelsOfASourceTable() {
    Schema from = newSchema("mysql");
    Schema to = newTarget("mysql");
    String labels =
        IntStream.range(0, 12 * SCALE)
            .mapToObj(i -> literal(from, text() + i))
            .collect(Collectors.joining(","));
    from.sql("CREATE TABLE t (c enum(" + labels + "))");
    IntStream.rangeClosed(1, 12 * SCALE).forEach(i -> from.sql("INSERT INTO t VALUES (" + i + ")"));
    Suite.copy(from.id("t"), to.id("t")).assertSucceeded();
    assertThat(to.rows("SELECT c FROM t"))
        .containsExactlyInAnyOrderElementsOf(from.rows("SELECT c FROM t"));
  }

  @Test
  void userTypeNamesOfASourceTable() {
    Schema from = newSchema("pg");
    Schema to = newTarget("pg");
    for (int i = 0; i < 6 * SCALE; i++) {
      String type = from.catalog().database().quote("e" + i + text());
      from.sql(
          "CREATE TYPE %1$s AS ENUM ('x'); CREATE TABLE t%2$d (c %1$s); INSERT INTO t%2$d VALUES ('x')"
              .formatted(type, i));
    }
    Suite.run("tables = [\"" + from.id("*") + "\"]", "table = \"" + to.id("${table_name}") + "\"")
        .assertSucceeded();
    for (String table : from.tables()) {
      String query = "SELECT c, pg_typeof(c)::oid FROM " + table;
      assertThat(to.row(query)).isIn(from.row(query), to.row("SELECT 'x', 'text'::regtype::oid"));
    }
  }
}
