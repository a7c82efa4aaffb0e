package io.seatunnelgravitino.plan;

import static io.seatunnelgravitino.plan.Targets.MYSQL;
import static io.seatunnelgravitino.plan.Targets.POSTGRESQL;
import static io.seatunnelgravitino.plan.Targets.created;
import static io.seatunnelgravitino.plan.Targets.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.List;
import java.util.Map;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvolutionTest {
  private final Report report = new Report();
  private final TableDefinition existing =
      created(POSTGRESQL, "id integer*", "name varchar(5)!", "price decimal(5,2)", "old long");
  private final TableDefinition incoming =
      table("id long*", "NAME varchar(9)", "price decimal(6,0)", "added string!");

  private TablePlan evolve(String policy, TableDefinition rows, ColumnEvent... events) {
    return Targets.planner(POSTGRESQL, Map.of("schema_evolution", policy))
        .evolve(Targets.ID, rows, List.of(events), List.of(), existing, report);
  }

  @Test
  void additiveAddsWidensAndRelaxesAndKeepsWhatTheSourceLost() {
    TablePlan plan = evolve("additive", incoming);

    assertThat(report.problems()).isEmpty();
    assertThat(plan.changes())
        .map(Object::toString)
        .containsExactly(
            "widen column id integer to bigint",
            "widen column name character varying(5) to character varying(9)",
            "allow NULL in column name",
            "widen column price numeric(5,2) to numeric(8,2)",
            "add column added text");
    assertThat(plan.table().columnNames()).contains("old");
    assertThat(plan.table().column("added").orElseThrow().nullable()).isTrue();
  }

  @Test
  void failNamesEveryChangeThatItWouldNeed() {
    evolve("fail", incoming);

    assertThat(report.problems())
        .hasSize(5)
        .allMatch(problem -> problem.contains("schema_evolution = additive"));
  }

  @Test
  void ignoreChangesNothingAndSaysWhatIsNotWritten() {
    TablePlan plan = evolve("ignore", incoming);

    assertThat(plan.changes()).isEmpty();
    assertThat(plan.mappings())
        .extracting(mapping -> mapping.target().name())
        .containsExactly("id", "name", "price");
    assertThat(report.problems()).isEmpty();
    assertThat(report.notes()).singleElement().asString().contains("column added");
  }

  @Test
  void onlyFullRenamesAndDropsAndOnlyOnAnEvent() {
    TableDefinition after = table("id integer*", "title varchar(5)!", "price decimal(5,2)");
    ColumnEvent[] events = {
      new ColumnEvent("name", after.columnList().get(1), ColumnEvent.IN_PLACE),
      ColumnEvent.drop("old")
    };

    assertThat(evolve("full", after, events).changes())
        .map(Object::toString)
        .containsExactly("rename column name to title", "drop column old");
    assertThat(evolve("additive", after, events).changes())
        .map(Object::toString)
        .containsExactly("allow NULL in column name", "add column title character varying(5)");
    assertThat(evolve("full", table("id integer*", "name varchar(5)!")).changes()).isEmpty();
    assertThat(report.problems()).isEmpty();
  }

  @Test
  void refusesAnotherKindOfTypeAnotherKeyAndARequiredColumnWithNoValue() {
    evolve("additive", table("id integer!", "price string", "old long*"));

    assertThat(report.problems())
        .satisfiesExactly(
            key ->
                assertThat(key)
                    .contains("the key [old] and the target has [id]", "primary_keys = [id]"),
            type -> assertThat(type).contains("column price", "numeric(5,2)", "column_types"),
            required ->
                assertThat(required).contains("column name", "requires a value", "DROP NOT NULL;"));
  }

  @Test
  void neverMixesUpZonedAndZonelessTimestamps() {
    Targets.planner(POSTGRESQL, Map.of())
        .evolve(
            Targets.ID,
            table("at timestamp_tz(6)"),
            created(POSTGRESQL, "at timestamp(3)"),
            report);

    assertThat(report.problems())
        .singleElement()
        .asString()
        .contains("does not hold every timestamp_tz(6)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Orders", "order", "my table"})
  void printsTheSqlWhereGravitinoWouldAlterAnotherPostgresqlTable(String name) {
    Targets.planner(POSTGRESQL, Map.of())
        .evolve(
            new TableId("c", "s", name),
            table("id integer*", "n long"),
            created(POSTGRESQL, "id integer*"),
            report);

    assertThat(report.problems())
        .singleElement()
        .asString()
        .endsWith("ALTER TABLE \"s\".\"" + name + "\" ADD COLUMN \"n\" bigint;");
  }

  @Test
  void printsTheSqlWhereGravitinoWouldShrinkAMysqlColumn() {
    Targets.planner(MYSQL, Map.of())
        .evolve(Targets.ID, table("hash fixed(16)"), created(MYSQL, "hash fixed(16)!"), report);

    assertThat(report.problems())
        .singleElement()
        .asString()
        .endsWith("ALTER TABLE `s`.`t` MODIFY COLUMN `hash` binary(16) NULL;");
  }

  @Test
  void eventsMoveColumnsAndFollowThemIntoTheKey() {
    TableDefinition rows = table("id long*", "a long", "b long");
    rows =
        new ColumnEvent("id", new ColumnDefinition("key", Types.LongType.get()), "a").applyTo(rows);
    rows =
        new ColumnEvent(null, new ColumnDefinition("new", Types.DateType.get()), ColumnEvent.FIRST)
            .applyTo(rows);
    rows = ColumnEvent.drop("B").applyTo(rows);

    assertThat(rows).hasToString("t[new date, a long, key long]");
    assertThat(rows.primaryKey()).containsExactly("key");
  }
}
