package io.seatunnelgravitino.plan;

import static io.seatunnelgravitino.plan.Targets.MYSQL;
import static io.seatunnelgravitino.plan.Targets.POSTGRESQL;
import static io.seatunnelgravitino.plan.Targets.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CreationTest {
  private final Report report = new Report();

  private TableDefinition create(
      TargetRules rules, Map<String, ?> options, TableDefinition incoming) {
    return Targets.planner(rules, options).create(Targets.ID, incoming, report).table();
  }

  @ParameterizedTest
  @CsvSource({"postgresql, 24", "mysql, 24"})
  void makesTheTypesThatTheManualLists(String target, int atLeast) throws IOException {
    Matcher row =
        Pattern.compile("(?m)^\\| `([^`]+)` \\| `([^`]+)`[^|]*\\|$")
            .matcher(
                Files.readString(Path.of("../../docs/" + target + ".md")).split("\\nFrom ")[0]);
    int rows = 0;
    for (; row.find(); rows++) {
      ColumnDefinition made =
          create(Targets.all().get(target), Map.of(), table("c " + row.group(1)))
              .columnList()
              .get(0);
      assertThat(made.typeLabel().replace(" CHARACTER SET utf8mb4", ""))
          .as(row.group(1))
          .isEqualTo(row.group(2));
    }
    assertThat(rows).isGreaterThanOrEqualTo(atLeast);
    assertThat(report.problems()).isEmpty();
  }

  @Test
  void reportsEveryProblemOfATableWithItsWayOut() {
    create(
        POSTGRESQL,
        Map.of(
            "partition_by",
            List.of("id"),
            "table_properties",
            Map.of("a", "b"),
            "primary_keys",
            List.of("idd")),
        table("id long", "NAME string", "8897_year string", "at timestamp(9)"));

    assertThat(report.problems())
        .satisfiesExactlyInAnyOrder(
            name -> assertThat(name).contains("column 8897_year", "names = normalize"),
            key ->
                assertThat(key).contains("primary_keys: there is no column idd. Did you mean id?"),
            type -> assertThat(type).contains("column at", "column_types", "timestamp(6)"),
            properties -> assertThat(properties).contains("table_properties"),
            partitions -> assertThat(partitions).contains("partition_by id"));
  }

  @Test
  void keepsLongTwinsApartOrRefusesThem() {
    String start = "é".repeat(32);
    TableDefinition twins = table(start + "a long", start + "b long", "Rate long", "rate long");

    create(POSTGRESQL, Map.of(), twins);
    assertThat(report.problems())
        .hasSize(2)
        .allMatch(problem -> problem.contains("longer than 63 bytes"));
    assertThat(create(POSTGRESQL, Map.of("names", "normalize"), twins).columnNames())
        .doesNotHaveDuplicates()
        .contains("rate")
        .allMatch(name -> name.getBytes(UTF_8).length <= 63);
  }

  @Test
  void keepsAnEnumOnlyWhereTheTargetHasTheSameOne() {
    ColumnDefinition mood =
        new ColumnDefinition("m", Types.ExternalType.of("public.mood"))
            .withOrigin(KnownDatabases.POSTGRESQL, "public.mood");
    TableDefinition incoming =
        new TableDefinition(
            "t",
            List.of(
                mood.withTypeDefinition("enum {sad,ok}"),
                mood.withName("other").withTypeDefinition("enum {sad,glad}")));

    assertThat(create(POSTGRESQL, Map.of(), incoming)).hasToString("t[m public.mood, other text]");
    assertThat(report.notes()).singleElement().asString().contains("column other", "public.mood");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"text); DROP TABLE t; --", "int DEFAULT 1", "enum('a'); --')", "no_such_type"})
  void sendsNoExternalTypeThatIsMoreThanAType(String text) {
    for (TargetRules rules : List.of(POSTGRESQL, MYSQL)) {
      Report own = new Report();
      Targets.planner(rules, Map.of("column_types", Map.of("c", "external(" + text + ")")))
          .create(Targets.ID, table("c string"), own);
      assertThat(own.problems()).singleElement().asString().contains("column c", text);
    }
  }

  @Test
  void sharesMysqlsKeyBetweenItsColumnsAndDropsAUniqueKeyThatCannotFit() {
    TableDefinition incoming = table("n long*", "a string*", "b binary*", "c string");
    List<Index> keys =
        List.of(
            incoming.indexList().get(0), Keys.of(Index.IndexType.UNIQUE_KEY, "u", List.of("c")));

    TableDefinition made = create(MYSQL, Map.of(), incoming.withIndexes(keys));

    assertThat(made)
        .hasToString(
            "t[n bigint, a varchar(383) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin, b varbinary(1532), c longtext CHARACTER SET utf8mb4]");
    assertThat(made.indexList()).hasSize(1);
    assertThat(report.notes()).hasSize(3).anyMatch(note -> note.contains("unique key (c)"));
  }
}
