package io.seatunnelgravitino.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeJson;
import io.seatunnelgravitino.model.TypeMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.BasicType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeTableTest {
  private static String described(Column column) {
    return column.getDataType()
        + " "
        + column.getDataType().getTypeClass().getSimpleName()
        + " "
        + column.getColumnLength()
        + " "
        + column.getScale();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boolean          | BOOLEAN Boolean null null         |
          byte             | TINYINT Byte null null            |
          byte unsigned    | TINYINT Byte null null            | SMALLINT Short null null
          short            | SMALLINT Short null null          |
          short unsigned   | SMALLINT Short null null          | INT Integer null null
          integer          | INT Integer null null             |
          integer unsigned | INT Integer null null             | BIGINT Long null null
          long             | BIGINT Long null null             |
          long unsigned    | BIGINT Long null null             | Decimal(20, 0) BigDecimal 20 0
          float            | FLOAT Float null null             |
          double           | DOUBLE Double null null           |
          decimal(10,2)    | Decimal(10, 2) BigDecimal 10 2    |
          decimal(38, 38)  | Decimal(38, 38) BigDecimal 38 38  |
          decimal(1,0)     | Decimal(1, 0) BigDecimal 1 0      |
          string           | STRING String null null           |
          char(5)          | STRING String 5 null              |
          varchar(20)      | STRING String 20 null             |
          uuid             | STRING String null null           |
          date             | DATE LocalDate null null          |
          time             | TIME LocalTime null null          |
          time(3)          | TIME LocalTime null null          | TIME LocalTime null 3
          timestamp        | TIMESTAMP LocalDateTime null null |
          timestamp(0)     | TIMESTAMP LocalDateTime 0 null    | TIMESTAMP LocalDateTime 0 0
          timestamp(12)    | TIMESTAMP LocalDateTime 12 null   | TIMESTAMP LocalDateTime 12 12
          timestamp_tz(6)  | TIMESTAMP LocalDateTime 6 null    | TIMESTAMP LocalDateTime 6 6
          binary           | BYTES byte[] null null            |
          fixed(16)        | BYTES byte[] 16 null              |
          interval_year    | STRING String null null           |
          interval_day     | STRING String null null           |
          """)
  void givesEachPublishedRowInAnyCaseAndDepartsOnlyToLoseNothing(
      String type, String published, String lossless) {
    for (String spelling : List.of(type, type.toUpperCase(Locale.ROOT))) {
      assertThat(described(column(spelling, TypeMapping.PUBLISHED))).isEqualTo(published);
      assertThat(described(column(spelling, TypeMapping.LOSSLESS)))
          .isEqualTo(lossless == null ? published : lossless);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jsonb                    | STRING
          numeric                  | STRING
          serial                   | INT
          bigserial                | BIGINT
          smallserial              | SMALLINT
          MEDIUMINT                | INT
          MEDIUMINT UNSIGNED       | INT
          BIGINT UNSIGNED ZEROFILL | Decimal(20, 0)
          FLOAT UNSIGNED           | FLOAT
          YEAR                     | SMALLINT
          BLOB                     | BYTES
          LONGBLOB                 | BYTES
          VARBINARY                | BYTES
          VARBINARY(100)           | BYTES
          BINARY(16)               | BYTES
          BIT(8)                   | BYTES
          GEOMETRY                 | BYTES
          bit                      | STRING
          ENUM                     | STRING
          LONGTEXT                 | STRING
          decimal(65,30)           | Decimal(65, 30)
          """)
  void givesKnownExternalTypesTheirRealTypeUnlessPublished(String name, String lossless) {
    Column column = column(external(name), TypeMapping.LOSSLESS);
    assertThat(column.getDataType()).hasToString(lossless);
    assertThat(column.getSourceType()).isEqualTo(name);
    assertThat(column(external(name), TypeMapping.PUBLISHED).getDataType())
        .isEqualTo(BasicType.STRING_TYPE);
  }

  @Test
  void givesLongTextNoLength() {
    assertThat(column(external("LONGTEXT"), TypeMapping.LOSSLESS).getColumnLength()).isNull();
    assertThat(column("varchar(2147483647)", TypeMapping.LOSSLESS).getColumnLength()).isNull();
  }

  @ParameterizedTest
  @EnumSource
  void nestsListsMapsAndStructsAtAnyDepth(TypeMapping mapping) {
    String type =
        """
        {'type':'list','elementType':{'type':'MAP','keyType':'string','valueType':{'type':'struct','fields':[
          {'name':'at','type':{'type':'list','elementType':'date'}},
          {'name':'grid','type':{'type':'list','elementType':{'type':'list','elementType':'decimal(5,2)'}}}]}}}""";
    assertThat(column(type, mapping).getDataType())
        .hasToString("ARRAY<Map<STRING, ROW<at ARRAY<DATE>,grid ARRAY<ARRAY<Decimal(5, 2)>>>>>");
    assertThat(column("{'type':'list','elementType':'integer'}", mapping).getDataType())
        .isEqualTo(ArrayType.INT_ARRAY_TYPE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "decimal",
        "decimal(10)",
        "decimal(a,b)",
        "decimal(39,0)",
        "decimal(5,6)",
        "decimal(0,0)"
      })
  void refusesMalformedDecimals(String type) {
    for (TypeMapping mapping : TypeMapping.values()) {
      assertThatThrownBy(() -> column(type, mapping))
          .hasMessageContainingAll("GRAVITINO-08", "pg.shop.t, column c", type + " is malformed");
    }
  }

  @Test
  void matchesTheTableInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../../docs/type-mapping.md"));
    Matcher row =
        Pattern.compile(
                "(?m)^\\| `([a-z_ ]+(?:\\([\\d,]+\\))?)` \\| `([^`]+)` \\|(?: `([^`]+)`)? ?\\|$")
            .matcher(manual);
    int rows = 0;
    for (; row.find(); rows++) {
      assertThat(column(row.group(1), TypeMapping.LOSSLESS).getDataType().toString())
          .isEqualToIgnoringCase(row.group(2));
      assertThat(column(row.group(1), TypeMapping.PUBLISHED).getDataType().toString())
          .isEqualToIgnoringCase(row.group(3) == null ? row.group(2) : row.group(3));
    }
    assertThat(rows).isGreaterThan(20);
  }

  private static String external(String name) {
    return "{'type':'external','catalogString':'" + name + "'}";
  }

  /**
   * Converts a column of a primitive's name or a type's JSON, with single quotes for double ones.
   */
  private static Column column(String type, TypeMapping mapping) {
    ColumnDefinition column = new ColumnDefinition("c", TypeJson.fromText(type.replace('\'', '"')));
    return new GravitinoTableSchemaConvertor(mapping)
        .convert(new TableId("pg", "shop", "t"), new TableDefinition("t", List.of(column)))
        .getTableSchema()
        .getColumns()
        .get(0);
  }
}
