package io.seatunnelgravitino.cli.format;

import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Tables of every type, with awkward names and comments. */
public final class RandomTables {
  private static final List<String> STEMS =
      List.of("id", "Name", "select", "a b", "a.b", "größe", "it's", "b`t", "q\"t", "x,y", "1st");
  private static final List<String> COMMENTS =
      List.of("plain", "it's \"so\"", "back\\slash", "two\nlines", "${HOME} 100%", "日本語 😀");

  private final Random random;

  public RandomTables(long seed) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  public TableDefinition table() {
    List<ColumnDefinition> columns = new ArrayList<>();
    columns.add(
        new ColumnDefinition("k", Types.LongType.get())
            .withNullable(false)
            .withAutoIncrement(random.nextInt(4) == 0));
    columns.add(
        new ColumnDefinition("d", Types.StringType.get())
            .withDefault(random.nextBoolean() ? Defaults.literal(pick(COMMENTS)) : null));
    fields(0).forEach(field -> columns.add(Fields.toColumn(field)));
    Index unique = Keys.of(Index.IndexType.UNIQUE_KEY, "u", List.of("d", "k"));
    return new TableDefinition("t", columns)
        .withComment(comment())
        .withIndexes(some(Keys.primary(List.of("k")), unique))
        .withPartitioning(
            some(Transforms.bucket(8, new String[] {"k"}), Transforms.truncate(2, "d")));
  }

  private <T> List<T> some(T first, T second) {
    return Stream.of(first, second).filter(item -> random.nextBoolean()).toList();
  }

  private List<Field> fields(int depth) {
    return IntStream.rangeClosed(0, random.nextInt(depth == 0 ? 6 : 3))
        .mapToObj(i -> Field.of(pick(STEMS) + i, type(depth), random.nextInt(3) > 0, comment()))
        .toList();
  }

  private Type type(int depth) {
    return switch (random.nextInt(depth < 3 ? 12 : 9)) {
      case 9 -> Types.ListType.of(type(depth + 1), random.nextBoolean());
      case 10 -> Types.MapType.of(primitive(), type(depth + 1), random.nextBoolean());
      case 11 -> Types.StructType.of(fields(depth + 1).toArray(Field[]::new));
      default -> primitive();
    };
  }

  private Type primitive() {
    int precision = 1 + random.nextInt(38);
    int length = 1 + random.nextInt(300);
    return pick(
        List.of(
            Types.BooleanType.get(),
            Types.ByteType.get(),
            Types.ByteType.unsigned(),
            Types.ShortType.get(),
            Types.ShortType.unsigned(),
            Types.IntegerType.get(),
            Types.IntegerType.unsigned(),
            Types.LongType.get(),
            Types.LongType.unsigned(),
            Types.FloatType.get(),
            Types.DoubleType.get(),
            Types.DecimalType.of(precision, random.nextInt(precision + 1)),
            Types.DateType.get(),
            Types.TimeType.of(random.nextInt(10)),
            Types.TimestampType.withTimeZone(random.nextInt(10)),
            Types.TimestampType.withoutTimeZone(random.nextInt(10)),
            Types.IntervalDayType.get(),
            Types.IntervalYearType.get(),
            Types.StringType.get(),
            Types.VarCharType.of(length),
            Types.FixedCharType.of(length),
            Types.UUIDType.get(),
            Types.FixedType.of(length),
            Types.BinaryType.get()));
  }

  private String comment() {
    return random.nextInt(3) == 0 ? pick(COMMENTS) : null;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
