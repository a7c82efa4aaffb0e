package io.seatunnelgravitino.provider.lake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.provider.lake.Plans;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IcebergRulesTest {
  private static Plans plans(Map<String, ?> options) {
    return new Plans(new IcebergRules(), options);
  }

  @Test
  void createsTheTypesOfTheManual() throws IOException {
    List<List<String>> rows = Plans.manual("iceberg.md", "Types that the sink creates");

    assertThat(rows).hasSizeGreaterThan(25);
    for (List<String> row : rows) {
      Plans plans = plans(Map.of());
      assertThat(plans.create("c " + row.get(0)).columnList().get(0).dataType())
          .as(row.get(0))
          .isEqualTo(TypeNames.parse(row.get(1)));
      assertThat(plans.report.problems()).isEmpty();
    }
  }

  @Test
  void listsWhatItLeavesBehind() {
    Plans plans = plans(Map.of());
    TableDefinition made =
        plans.create(
            Plans.table("id long not null", "n integer = 7", "wide external(decimal(65,30))")
                .withIndexes(List.of(Keys.primary(List.of("id")))));

    assertThat(made.indexList()).isEmpty();
    assertThat(made.columnList())
        .map(ColumnDefinition::nullable)
        .containsExactly(false, true, true);
    assertThat(plans.report.notes().toString())
        .contains("primary key (id)", "the default '7'", "kept as text");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hour(d)          | no hour partitions of date
          bucket(4, f)     | no bucket partitions of double
          truncate(4, d)   | no truncate partitions of date
          tags             | no identity partitions of list
          day(d);month(d)  | another entry covers it
          day(dd)          | Did you mean d?
          """)
  void refusesPartitionsThatIcebergLacks(String transforms, String message) {
    Plans plans = plans(Map.of("partition_by", List.of(transforms.split(";"))));
    plans.create("d date", "f double", "tags list<string>");

    assertThat(plans.report.problems()).singleElement().asString().contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "write.format.default, ORC",
    "provider, orc",
    "format-version, 3",
    "identifier-fields, id"
  })
  void refusesPropertiesThatWouldMakeATableItCannotWrite(String key, String value) {
    Plans plans = plans(Map.of("table_properties", Map.of(key, value)));
    plans.create("id long");

    assertThat(plans.report.problems()).singleElement().asString().contains("table_properties");
  }

  @Test
  void widensOnlyAsIcebergAllows() {
    TableDefinition existing = Plans.table("i integer not null", "f float", "d decimal(5,2)");
    Plans plans = plans(Map.of());

    assertThat(plans.evolve(existing, "i long", "f double", "d decimal(9,2)", "n short not null"))
        .hasSize(5);
    assertThat(plans.report.problems()).isEmpty();

    plans.evolve(existing, "i decimal(20,0) not null", "d decimal(9,4)");
    assertThat(plans.report.problems())
        .hasSize(2)
        .allMatch(text -> text.contains("Iceberg only widens"));
  }

  @Test
  void keepsIdentifierFieldsRequired() {
    Plans plans = plans(Map.of());
    plans.evolve(
        Plans.table("id long not null").withProperties(Map.of("identifier-fields", "[region, id]")),
        "id long");

    assertThat(plans.report.problems()).singleElement().asString().contains("identifier fields");
  }
}
