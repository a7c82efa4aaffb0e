package io.seatunnelgravitino.cli.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.RandomTables;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeVisitor;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.gravitino.rel.Column;
import org.apache.gravitino.rel.expressions.literals.Literal;
import org.apache.gravitino.rel.expressions.literals.Literals;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SparkSqlTest {
  static Stream<Arguments> spellings() {
    return Stream.of(
            row(Types.NullType.get(), "NULL", "VOID"),
            row(Types.BooleanType.get(), "BOOLEAN", "BOOL"),
            row(Types.ByteType.get(), "BYTE", "TINYINT", "INT8"),
            row(Types.ShortType.get(), "SHORT", "SMALLINT", "INT16"),
            row(Types.IntegerType.get(), "INTEGER", "INT", "INT32"),
            row(Types.LongType.get(), "LONG", "BIGINT", "INT64"),
            row(Types.ByteType.unsigned(), "UNSIGNED BYTE", "UNSIGNED TINYINT", "UINT8"),
            row(Types.ShortType.unsigned(), "UNSIGNED SHORT", "UNSIGNED SMALLINT", "UINT16"),
            row(Types.IntegerType.unsigned(), "UNSIGNED INTEGER", "UNSIGNED INT", "UINT32"),
            row(Types.LongType.unsigned(), "UNSIGNED LONG", "UNSIGNED BIGINT", "UINT64"),
            row(Types.FloatType.get(), "FLOAT", "REAL", "FLOAT32"),
            row(Types.DoubleType.get(), "DOUBLE", "FLOAT64"),
            row(Types.DateType.get(), "DATE", "DATE32", "DATE64"),
            row(
                Types.TimestampType.withTimeZone(6),
                "TIMESTAMP",
                "TIMESTAMP_LTZ",
                "TIMESTAMP WITH TIME ZONE",
                "TIMESTAMP WITH LOCAL TIME ZONE"),
            row(Types.TimestampType.withTimeZone(0), "TIMESTAMP(0)", "TIMESTAMP_LTZ(0)"),
            row(Types.TimestampType.withTimeZone(3), "TIMESTAMP(3) WITH TIME ZONE"),
            row(Types.TimestampType.withTimeZone(9), "TIMESTAMP(9) WITH LOCAL TIME ZONE"),
            row(
                Types.TimestampType.withoutTimeZone(6),
                "TIMESTAMP_NTZ",
                "TIMESTAMP_NTZ(6)",
                "TIMESTAMP WITHOUT TIME ZONE"),
            row(Types.TimestampType.withoutTimeZone(3), "TIMESTAMP(3) WITHOUT TIME ZONE"),
            row(Types.StringType.get(), "STRING", "TEXT"),
            row(Types.FixedCharType.of(3), "CHAR(3)", "CHARACTER(3)"),
            row(Types.VarCharType.of(20), "VARCHAR(20)"),
            row(Types.BinaryType.get(), "BINARY", "BYTEA"),
            row(Types.DecimalType.of(10, 0), "DECIMAL", "DEC", "NUMERIC"),
            row(Types.DecimalType.of(12, 0), "DECIMAL(12)", "DEC(12)", "NUMERIC(12)"),
            row(Types.DecimalType.of(38, 4), "DECIMAL(38, 4)", "DEC(38,4)", "NUMERIC( 38 , 4 )"),
            row(Types.ExternalType.of("decimal(76,10)"), "DECIMAL(76, 10)"),
            row(
                Types.IntervalYearType.get(),
                "INTERVAL YEAR",
                "INTERVAL YEAR TO MONTH",
                "INTERVAL MONTH"),
            row(
                Types.IntervalDayType.get(),
                "INTERVAL DAY",
                "INTERVAL DAY TO HOUR",
                "INTERVAL DAY TO MINUTE",
                "INTERVAL DAY TO SECOND",
                "INTERVAL HOUR",
                "INTERVAL HOUR TO MINUTE",
                "INTERVAL HOUR TO SECOND",
                "INTERVAL MINUTE",
                "INTERVAL MINUTE TO SECOND",
                "INTERVAL SECOND"),
            row(Types.ExternalType.of("interval"), "INTERVAL"),
            row(Types.ListType.nullable(Types.ByteType.get()), "ARRAY<INT8>"),
            row(
                Types.MapType.valueNullable(
                    Types.StringType.get(), Types.ListType.nullable(Types.DateType.get())),
                "MAP<STRING, ARRAY<DATE>>"),
            row(
                Types.StructType.of(
                    Types.StructType.Field.nullableField("1", Types.DateType.get()),
                    Types.StructType.Field.nullableField("2", Types.LongType.get())),
                "STRUCT<`1`: DATE, `2`: LONG>",
                "STRUCT<`1` DATE, `2` LONG>"))
        .flatMap(Function.identity());
  }

  private static Stream<Arguments> row(Type type, String... spellings) {
    return Stream.of(spellings).map(spelling -> Arguments.of(spelling, type));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("spellings")
  void readsEverySpelling(String spelling, Type expected) {
    assertThat(read("c " + spelling).first().dataType()).isEqualTo(expected);
    String nested = "create table t (c array<" + spelling.toLowerCase(Locale.ROOT) + "> not null)";
    assertThat(read(nested).first().dataType()).isEqualTo(Types.ListType.nullable(expected));
  }

  @Test
  void readsCreateTableAsSparkShowsIt() {
    Read read =
        read(
            """
            -- orders
            CREATE TABLE IF NOT EXISTS spark_catalog.shop.`order lines` (
              id BIGINT NOT NULL COMMENT 'it\\'s the key', /* first */
              comment STRING DEFAULT 'none',
              qty INT DEFAULT -1,
              total INT DEFAULT 1 + 1,
              placed TIMESTAMP,
              CONSTRAINT pk PRIMARY KEY (ID))
            USING iceberg
            PARTITIONED BY (days(placed), bucket(16, id), region STRING)
            OPTIONS (password 'hunter2')
            COMMENT 'All orders';
            """);

    assertThat(read.table().name()).isEqualTo("order lines");
    assertThat(read.table().comment()).isEqualTo("All orders");
    assertThat(read.table().columns())
        .extracting(Column::name)
        .containsExactly("id", "comment", "qty", "total", "placed", "region");
    assertThat(read.first().comment()).isEqualTo("it's the key");
    assertThat(read.table().columns()[1].defaultValue()).isEqualTo(Literals.stringLiteral("none"));
    assertThat(((Literal<?>) read.table().columns()[2].defaultValue()).value()).hasToString("-1");
    assertThat(read.table().columns()[3].defaultValue()).isEqualTo(Column.DEFAULT_VALUE_NOT_SET);
    assertThat(read.table().primaryKey()).containsExactly("id");
    assertThat(read.table().partitioning())
        .containsExactly(
            Transforms.day("placed"),
            Transforms.bucket(16, new String[] {"id"}),
            Transforms.identity("region"));
    assertThat(String.join("\n", read.notes()))
        .contains("column total: its default 1 + 1", "USING", "OPTIONS")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a INT, b STRING",
        "\uFEFFa: int,\r\nb: string,\r\n",
        "(a INT, \"b\" STRING);",
        "struct<a:int,b:string>"
      })
  void readsColumnLists(String text) {
    assertThat(read(text).columns()).containsExactly("a integer", "b string");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a STRNG | input:1:3: STRNG is not a Spark SQL type. Did you mean STRING?",
        "a TIMESTAMP(4) | input:1:13: expected a precision of 0, 3, 6 or 9, found '4'",
        "a DECIMAL(77) | input:1:11: expected a precision from 1 to 76, found '77'",
        "a DECIMAL(3,4) | input:1:13: expected a scale from 0 to 3, found '4'",
        "a INTERVAL DAY TO MONTH | input:1:19: expected a unit that may follow DAY, found 'MONTH'",
        "a INT, A INT | input:1:8: the column A is declared twice",
        "a INT b INT | input:1:7: expected ',' or the end of the file, found 'b'",
        "a INT COMMENT 'x | input:1:15: this ' is never closed",
        "a INT, PRIMARY KEY (b) | input:1:21: there is no column b",
        "a INT; b INT | input:1:8: expected one table in the file, found 'b'"
      })
  void saysWhereItIsWrong(String text, String message) {
    assertThatThrownBy(() -> read(text)).isInstanceOf(BadInput.class).hasMessage(message);
  }

  @Test
  void tokenSoupIsReadOrRefusedWithItsPosition() {
    String[] tokens =
        ("a b , , < > ( ) : ; . 3 0 99999999999 - 'x' ` \\ INT ARRAY MAP STRUCT DECIMAL VARCHAR"
                + " TIMESTAMP WITH TIME ZONE INTERVAL DAY TO UNSIGNED NOT NULL COMMENT DEFAULT"
                + " PRIMARY KEY CONSTRAINT GENERATED PARTITIONED BY USING bucket")
            .split(" ");
    List<String> heads = List.of("c ", "c INT ", "c STRUCT<", "CREATE TABLE t (a INT) ");
    Random random = new Random(5);
    int accepted = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder(heads.get(round % heads.size()));
      random.ints(random.nextInt(8), 0, tokens.length).forEach(i -> text.append(tokens[i] + " "));
      try {
        assertThat(read(text.toString()).columns()).isNotEmpty();
        accepted++;
      } catch (BadInput e) {
        assertThat(e.getMessage()).as(text.toString()).matches("input:1:\\d+: .*");
      } catch (ConnectorException e) {
        assertThat(e).hasMessageContaining("no struct without fields");
      }
    }
    assertThat(accepted).isBetween(100, 19_000);
  }

  @Test
  void sparkAcceptsWhatIsWrittenAndReadsItAsWeDo() throws Exception {
    for (int seed = 0; seed < 100; seed++) {
      TableDefinition table = new RandomTables(seed).table();
      String ddl = new String(Format.SPARK_SQL.write(table, new Report()), UTF_8);
      CreateTable parsed = (CreateTable) CatalystSqlParser$.MODULE$.parsePlan(ddl);

      assertThat(ddl).doesNotContain("${");
      assertThat(parsed.partitioning().size()).isEqualTo(table.partitioning().length);
      assertThat(parsed.tableSchema().fields()).hasSameSizeAs(table.columns());
      Column[] ours = read(ddl).table().columns();
      for (int i = 0; i < ours.length; i++) {
        StructField field = parsed.tableSchema().fields()[i];
        assertThat(field.name()).isEqualTo(table.columns()[i].name());
        assertThat(field.nullable()).isEqualTo(table.columns()[i].nullable());
        assertThat(field.getComment().isEmpty() ? null : field.getComment().get())
            .isEqualTo(table.columns()[i].comment());
        if (TypeVisitor.members(ours[i].dataType()).isEmpty()) {
          assertThat(read("c " + field.dataType().sql()).first().dataType())
              .isEqualTo(ours[i].dataType());
        }
      }
    }
  }

  @Test
  void writesTypesThatHoldEveryValue() {
    TableDefinition table =
        read("a UINT8, b UINT64, c TIMESTAMP(9), d TIMESTAMP(3), e TIMESTAMP_NTZ").table();
    assertThat(new String(Format.SPARK_SQL.write(table, new Report()), UTF_8))
        .isEqualToIgnoringWhitespace(
            "CREATE TABLE `input` (`a` SMALLINT, `b` DECIMAL(20,0), `c` STRING,"
                + " `d` TIMESTAMP_LTZ, `e` TIMESTAMP_NTZ);");
  }

  private static Read read(String sql) {
    return Read.of(Format.SPARK_SQL, sql);
  }
}
