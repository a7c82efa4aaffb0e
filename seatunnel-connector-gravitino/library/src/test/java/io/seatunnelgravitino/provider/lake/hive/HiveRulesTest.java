package io.seatunnelgravitino.provider.lake.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.provider.lake.Plans;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveRulesTest {
  private static Plans plans(Map<String, ?> options) {
    return new Plans(new HiveRules(TypeMapping.LOSSLESS), options);
  }

  @Test
  void createsTheTypesOfTheManual() throws IOException {
    List<List<String>> rows = Plans.manual("hive.md", "From any other source");

    assertThat(rows).hasSizeGreaterThan(15);
    for (List<String> row : rows) {
      assertThat(plans(Map.of()).create("c " + row.get(0)).columnList().get(0).dataType())
          .as(row.get(0))
          .isEqualTo(TypeNames.parse(row.get(1)));
    }
  }

  @Test
  void putsPartitionColumnsLastAndChoosesOrc() {
    Plans plans = plans(Map.of("partition_by", List.of("hr", "day")));
    TableDefinition made = plans.create("day date", "Id long not null", "hr integer");

    assertThat(made.columnNames()).containsExactly("Id", "hr", "day");
    assertThat(made.partitioning()).hasSize(2);
    assertThat(made.columnList()).allMatch(ColumnDefinition::nullable);
    assertThat(made.properties()).isEqualTo(Map.of("format", "ORC"));
    assertThat(plans.report.notes().toString()).contains("NOT NULL", "letter case");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          day(d) | plain columns only
          f      | not double
          d;d    | once at most
          """)
  void refusesPartitionsThatHiveLacks(String transforms, String message) {
    Plans plans = plans(Map.of("partition_by", List.of(transforms.split(";"))));
    plans.create("d date", "f double");

    assertThat(plans.report.problems()).singleElement().asString().contains(message);
  }

  @ParameterizedTest
  @CsvSource({"format, CSV", "serde-lib, my.SerDe", "transactional, true", "EXTERNAL, TRUE"})
  void refusesPropertiesThatWouldMakeATableItCannotWrite(String key, String value) {
    Plans plans = plans(Map.of("table_properties", Map.of(key, value)));
    plans.create("id long");

    assertThat(plans.report.problems()).singleElement().asString().contains("table_properties");
  }

  @Test
  void aNestedFieldsNameCannotChangeTheType() {
    Plans plans = plans(Map.of());
    Type struct =
        Types.StructType.of(Types.StructType.Field.nullableField("a:int,b", Types.LongType.get()));
    plans.create(new TableDefinition("t", List.of(new ColumnDefinition("s", struct))));

    assertThat(plans.report.problems())
        .singleElement()
        .asString()
        .contains("a:int,b", "column_types");
  }

  @Test
  void widensOnlyWhereOldFilesReadTheSame() {
    TableDefinition existing =
        Plans.table("i short", "v varchar(5)", "f float", "p integer")
            .withPartitioning(List.of(Partitionings.parse("p")));
    Plans plans = plans(Map.of());

    assertThat(plans.evolve(existing, "i long", "v string", "n date not null")).hasSize(3);
    assertThat(plans.report.problems()).isEmpty();

    plans.evolve(existing, "f double", "p long");
    assertThat(plans.report.problems()).hasSize(2).allMatch(text -> text.contains("would misread"));
  }
}
