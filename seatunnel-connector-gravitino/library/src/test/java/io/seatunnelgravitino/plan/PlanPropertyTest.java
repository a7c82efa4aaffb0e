package io.seatunnelgravitino.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.EngineTypes;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.convert.value.ValueText;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For any schema and each target: the plan holds every value or refuses, and it is stable. */
class PlanPropertyTest {
  private static final int SCHEMAS = 400;
  private static final List<String> PLAIN =
      List.of(
          "boolean",
          "byte",
          "short",
          "integer",
          "long",
          "byte unsigned",
          "short unsigned",
          "integer unsigned",
          "long unsigned",
          "float",
          "double",
          "string",
          "uuid",
          "date",
          "time",
          "timestamp",
          "timestamp_tz",
          "binary",
          "interval_day",
          "external(jsonb)",
          "external(numeric)");
  private static final List<String> NAMES =
      List.of("id", "Name", "name", "unit price", "8897_year", "größe", "xmin", "n".repeat(70));

  static Stream<String> targets() {
    return Targets.all().keySet().stream();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void holdsEveryValueOrRefusesAndThenFindsNothingToChange(String target) {
    Random random = new Random(20270102);
    Planner planner = Targets.planner(Targets.all().get(target), Map.of("names", "normalize"));
    int planned = 0;
    for (int n = 0; n < SCHEMAS; n++) {
      TableDefinition incoming = table(random);
      Report report = new Report();
      TablePlan plan = planner.create(Targets.ID, incoming, report);
      if (!report.problems().isEmpty()) {
        assertThat(report.problems())
            .as("%s", incoming)
            .allMatch(
                problem ->
                    problem.matches(
                        "c.s.t, column .*column_types.*|c.s.t: .*(primary_keys|columns on).*"));
        continue;
      }
      planned++;
      assertThat(plan.mappings()).hasSameSizeAs(incoming.columnList());
      assertThat(plan.table().columnNames())
          .doesNotHaveDuplicates()
          .allMatch(name -> Targets.all().get(target).names().objection(name).isEmpty());
      for (ColumnMapping mapping : plan.mappings()) {
        // A key that MySQL can index has a bound. The plan says so, and a longer value stops the
        // job.
        if (report.notes().stream()
            .noneMatch(note -> note.contains(mapping.incoming().name() + ": room for more than"))) {
          assertSurvives(mapping.incoming().dataType(), mapping.target().dataType());
        }
        assertThat(mapping.target().nullable() || !mapping.incoming().nullable()).isTrue();
      }
      Report again = new Report();
      assertThat(planner.evolve(Targets.ID, incoming, plan.table(), again).changes())
          .as("%s", incoming)
          .isEmpty();
      assertThat(again.problems()).as("%s", incoming).isEmpty();
    }
    assertThat(planned).isGreaterThan(SCHEMAS / 2);
  }

  /** By values and not by the planner's own reasoning: each extreme goes in, and reads the same. */
  private static void assertSurvives(Type from, Type to) {
    for (Object value : extremes(from)) {
      Object stored = Conversions.of(from, to).apply(value);
      String before = ValueText.of(from).apply(value);
      String after =
          TypeKinds.isText(to)
              ? ValueText.of(to).apply(stored)
              : ValueText.of(from).apply(Conversions.of(to, from).apply(stored));
      assertThat(after)
          .as("%s as %s", TypeNames.print(from), TypeNames.print(to))
          .isEqualTo(before);
    }
  }

  private static List<Object> extremes(Type type) {
    if (type instanceof Types.ListType list) {
      return List.of(
          (Object)
              extremes(list.elementType())
                  .toArray(
                      (Object[]) Array.newInstance(EngineTypes.valueClass(list.elementType()), 0)));
    }
    if (type instanceof Types.MapType map) {
      return List.of(Map.of("k", extremes(map.valueType()).get(0)));
    }
    if (type instanceof Types.StructType struct) {
      return List.of(
          new SeaTunnelRow(
              Arrays.stream(struct.fields())
                  .map(field -> extremes(field.type()).get(0))
                  .toArray()));
    }
    return texts(type).stream().map(TextParser.of(type)).toList();
  }

  private static List<String> texts(Type type) {
    if (TypeKinds.isInteger(type)) {
      return List.of(TypeKinds.max(type).toString(), TypeKinds.min(type).toString());
    }
    if (TypeKinds.isDecimal(type)) {
      BigDecimal most =
          new BigDecimal(
              new BigInteger("9".repeat(TypeKinds.precision(type))), TypeKinds.scale(type));
      return List.of(most.toPlainString(), most.negate().toPlainString());
    }
    String time =
        "23:59:59"
            + ("." + "9".repeat(Math.min(9, TypeKinds.fraction(type, 6)))).replaceFirst("\\.$", "");
    int length = TypeKinds.length(type) == Integer.MAX_VALUE ? 70_000 : TypeKinds.length(type);
    return switch (type.name()) {
      case BOOLEAN -> List.of("true", "false");
      case FLOAT -> List.of("3.4028235E38", "1.4E-45");
      case DOUBLE -> List.of("1.7976931348623157E308", "0.30000000000000004");
      case UUID -> List.of("ffffffff-ffff-ffff-ffff-ffffffffffff");
      case DATE -> List.of("9999-12-31", "0001-01-01");
      case TIME -> List.of(time);
      case TIMESTAMP -> List.of("9999-12-31 " + time + (TypeKinds.isInstant(type) ? "Z" : ""));
      case FIXED, BINARY -> List.of("\\x" + "ff".repeat(length));
      default ->
          List.of(
              type.equals(TypeKinds.UNBOUNDED_DECIMAL)
                  ? "9".repeat(200) + ".5"
                  : "é".repeat(length));
    };
  }

  private static TableDefinition table(Random random) {
    List<ColumnDefinition> columns = new ArrayList<>();
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    int width = 1 + random.nextInt(random.nextInt(10) == 0 ? 30 : 6);
    for (int i = 0; i < width; i++) {
      columns.add(
          new ColumnDefinition(i < names.size() ? names.get(i) : "c" + i, type(random, 0))
              .withNullable(random.nextBoolean()));
    }
    List<String> key =
        columns.stream()
            .filter(column -> !column.nullable() && random.nextInt(3) == 0)
            .map(ColumnDefinition::name)
            .toList();
    return new TableDefinition("t", columns)
        .withIndexes(key.isEmpty() ? List.of() : List.of(Keys.primary(key)));
  }

  private static Type type(Random random, int depth) {
    int precision = 1 + random.nextInt(65);
    int length = 1 + random.nextInt(1 << random.nextInt(18));
    int fraction = random.nextInt(20) == 0 ? 9 : random.nextInt(7);
    return switch (random.nextInt(depth < 2 ? 16 : 13)) {
      case 0, 1 -> TypeKinds.decimal(precision, random.nextInt(precision + 1));
      case 2, 3 -> Types.VarCharType.of(length);
      case 4 -> Types.FixedCharType.of(length);
      case 5 -> Types.FixedType.of(length);
      case 6 ->
          TypeNames.parse(
              List.of("time", "timestamp", "timestamp_tz").get(random.nextInt(3))
                  + "("
                  + fraction
                  + ")");
      case 13 -> Types.ListType.nullable(type(random, depth + 1));
      case 14 -> Types.MapType.valueNullable(Types.StringType.get(), type(random, depth + 1));
      case 15 ->
          Types.StructType.of(Types.StructType.Field.nullableField("a", type(random, depth + 1)));
      default -> TypeNames.parse(PLAIN.get(random.nextInt(PLAIN.size())));
    };
  }
}
