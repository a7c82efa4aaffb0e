package io.seatunnelgravitino.cli.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.RandomTables;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowFormatTest {
  private static final ArrowType INT = new ArrowType.Int(32, true);
  private static final Field ITEM = Field.nullable("item", INT);
  private static final Type INTEGERS = Types.ListType.nullable(Types.IntegerType.get());

  static Stream<Arguments> scalars() {
    return Stream.of(
        row(Types.NullType.get(), ArrowType.Null.INSTANCE),
        row(Types.BooleanType.get(), ArrowType.Bool.INSTANCE),
        row(Types.ByteType.get(), new ArrowType.Int(8, true)),
        row(Types.ShortType.get(), new ArrowType.Int(16, true)),
        row(Types.IntegerType.get(), INT),
        row(Types.LongType.get(), new ArrowType.Int(64, true)),
        row(Types.ByteType.unsigned(), new ArrowType.Int(8, false)),
        row(Types.ShortType.unsigned(), new ArrowType.Int(16, false)),
        row(Types.IntegerType.unsigned(), new ArrowType.Int(32, false)),
        row(Types.LongType.unsigned(), new ArrowType.Int(64, false)),
        row(Types.FloatType.get(), new ArrowType.FloatingPoint(FloatingPointPrecision.HALF)),
        row(Types.FloatType.get(), new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE)),
        row(Types.DoubleType.get(), new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE)),
        row(Types.DateType.get(), new ArrowType.Date(DateUnit.DAY)),
        row(Types.DateType.get(), new ArrowType.Date(DateUnit.MILLISECOND)),
        row(Types.TimeType.of(0), new ArrowType.Time(TimeUnit.SECOND, 32)),
        row(Types.TimeType.of(3), new ArrowType.Time(TimeUnit.MILLISECOND, 32)),
        row(Types.TimeType.of(6), new ArrowType.Time(TimeUnit.MICROSECOND, 64)),
        row(Types.TimeType.of(9), new ArrowType.Time(TimeUnit.NANOSECOND, 64)),
        row(Types.TimestampType.withTimeZone(0), new ArrowType.Timestamp(TimeUnit.SECOND, "UTC")),
        row(
            Types.TimestampType.withTimeZone(3),
            new ArrowType.Timestamp(TimeUnit.MILLISECOND, "Asia/Tokyo")),
        row(
            Types.TimestampType.withoutTimeZone(6),
            new ArrowType.Timestamp(TimeUnit.MICROSECOND, null)),
        row(
            Types.TimestampType.withoutTimeZone(9),
            new ArrowType.Timestamp(TimeUnit.NANOSECOND, null)),
        row(Types.StringType.get(), ArrowType.Utf8.INSTANCE),
        row(Types.StringType.get(), ArrowType.LargeUtf8.INSTANCE),
        row(Types.StringType.get(), ArrowType.Utf8View.INSTANCE),
        row(Types.BinaryType.get(), ArrowType.Binary.INSTANCE),
        row(Types.BinaryType.get(), ArrowType.LargeBinary.INSTANCE),
        row(Types.BinaryType.get(), ArrowType.BinaryView.INSTANCE),
        row(Types.FixedType.of(5), new ArrowType.FixedSizeBinary(5)),
        row(Types.DecimalType.of(9, 2), new ArrowType.Decimal(9, 2, 32)),
        row(Types.DecimalType.of(18, 2), new ArrowType.Decimal(18, 2, 64)),
        row(Types.DecimalType.of(38, 2), new ArrowType.Decimal(38, 2, 128)),
        row(Types.DecimalType.of(7, 0), new ArrowType.Decimal(5, -2, 128)),
        row(Types.DecimalType.of(8, 8), new ArrowType.Decimal(5, 8, 128)),
        row(Types.ExternalType.of("decimal(76,2)"), new ArrowType.Decimal(76, 2, 256)),
        row(Types.IntervalDayType.get(), new ArrowType.Duration(TimeUnit.SECOND)),
        row(Types.IntervalDayType.get(), new ArrowType.Duration(TimeUnit.MILLISECOND)),
        row(Types.IntervalDayType.get(), new ArrowType.Duration(TimeUnit.MICROSECOND)),
        row(Types.IntervalYearType.get(), new ArrowType.Interval(IntervalUnit.YEAR_MONTH)),
        row(Types.IntervalDayType.get(), new ArrowType.Interval(IntervalUnit.DAY_TIME)));
  }

  static Stream<Arguments> containers() {
    Field entries =
        new Field(
            "entries",
            FieldType.notNullable(ArrowType.Struct.INSTANCE),
            List.of(Field.notNullable("key", ArrowType.Utf8.INSTANCE), ITEM));
    return Stream.of(
        row(INTEGERS, ArrowType.List.INSTANCE, ITEM),
        row(INTEGERS, ArrowType.LargeList.INSTANCE, ITEM),
        row(INTEGERS, new ArrowType.FixedSizeList(3), ITEM),
        row(INTEGERS, ArrowType.ListView.INSTANCE, ITEM),
        row(INTEGERS, ArrowType.LargeListView.INSTANCE, ITEM),
        row(
            Types.MapType.valueNullable(Types.StringType.get(), Types.IntegerType.get()),
            new ArrowType.Map(false),
            entries),
        row(
            Types.StructType.of(
                Types.StructType.Field.nullableField("item", Types.IntegerType.get())),
            ArrowType.Struct.INSTANCE,
            ITEM),
        row(
            Types.DateType.get(),
            ArrowType.RunEndEncoded.INSTANCE,
            Field.notNullable("run_ends", INT),
            Field.nullable("values", new ArrowType.Date(DateUnit.DAY))),
        Arguments.of(
            new Field(
                "c",
                new FieldType(
                    true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(1, false, null)),
                null),
            Types.StringType.get()));
  }

  private static Arguments row(Type expected, ArrowType type, Field... children) {
    return Arguments.of(field(type, children), expected);
  }

  private static Field field(ArrowType type, Field... children) {
    return new Field("c", FieldType.nullable(type), List.of(children));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"scalars", "containers"})
  void mapsWithoutLoss(Field field, Type expected) throws IOException {
    assertThat(read(field).first().dataType()).isEqualTo(expected);
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        Arguments.of(field(new ArrowType.Duration(TimeUnit.NANOSECOND)), "Duration(Nanosecond)"),
        Arguments.of(
            field(new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO)), "Interval(MonthDayNano)"),
        Arguments.of(field(new ArrowType.Union(UnionMode.Dense, new int[] {0}), ITEM), "Union"));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void refusesByName(Field field, String name) {
    assertThatThrownBy(() -> read(field(ArrowType.Struct.INSTANCE, field)))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContainingAll("column c.c", name);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsWhatArrowWrites(boolean stream) throws IOException {
    Schema schema =
        new Schema(
            List.of(
                Field.notNullable("id", INT),
                field(ArrowType.List.INSTANCE, Field.nullable("item", ArrowType.Utf8.INSTANCE))));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RootAllocator allocator = new RootAllocator();
        VectorSchemaRoot rows = VectorSchemaRoot.create(schema, allocator);
        ArrowWriter writer =
            stream
                ? new ArrowStreamWriter(rows, null, bytes)
                : new ArrowFileWriter(rows, null, Channels.newChannel(bytes))) {
      rows.allocateNew();
      ((IntVector) rows.getVector("id")).setSafe(0, 7);
      rows.setRowCount(1);
      writer.writeBatch();
    }
    assertThat(Read.of(Format.ARROW, bytes.toByteArray()).columns())
        .containsExactly("id integer!", "c list<string>");
  }

  @Test
  void arrowReadsWhatIsWritten() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      TableDefinition table = new RandomTables(seed).table();
      byte[] file = Format.ARROW.write(table, new Report());
      try (RootAllocator allocator = new RootAllocator();
          ArrowFileReader reader =
              new ArrowFileReader(new ByteArrayReadableSeekableByteChannel(file), allocator)) {
        assertThat(reader.getVectorSchemaRoot().getSchema().getFields())
            .extracting(Field::getName)
            .isEqualTo(Arrays.stream(table.columns()).map(column -> column.name()).toList());
        assertThat(reader.loadNextBatch()).isFalse();
      }
    }
  }

  @Test
  void refusesAbsurdNesting() {
    Field nested = ITEM;
    for (int depth = 0; depth < 300; depth++) {
      nested = field(ArrowType.List.INSTANCE, nested);
    }
    Field deep = nested;
    assertThatThrownBy(() -> read(deep))
        .hasMessage("input, column c: nested more than 64 levels deep");
  }

  private static Read read(Field field) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    MessageSerializer.serialize(
        new WriteChannel(Channels.newChannel(bytes)), new Schema(List.of(field)));
    return Read.of(Format.ARROW, bytes.toByteArray());
  }
}
