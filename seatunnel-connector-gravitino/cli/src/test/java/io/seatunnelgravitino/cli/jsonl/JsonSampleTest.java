package io.seatunnelgravitino.cli.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.Map;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSampleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true | null | boolean",
        "1 | -9223372036854775808 | long",
        "1 | 9223372036854775808 | decimal(38,0)",
        "1 | 19.99 | double",
        "1e300 | 0.30000000000000004 | double",
        "9007199254740993 | 0.5 | decimal(38,1)",
        "0.1 | 0.12345678901234567890 | decimal(38,20)",
        "\"2024-02-29\" | null | date",
        "\"2024-02-29\" | \"2023-02-29\" | string",
        "\"2024-06-01T12:00:00Z\" | \"2024-06-01T12:00:00.5+02:00\" | timestamp_tz(6)",
        "\"2024-06-01T12:00:00.123456789Z\" | null | timestamp_tz(9)",
        "\"2024-06-01 12:00:00\" | \"2024-06-01T12:00:00\" | timestamp(6)",
        "\"2024-06-01T12:00:00\" | \"2024-06-01T12:00:00Z\" | string",
        "\"007\" | \"12\" | string",
        "\"2024/06/01\" | \"1 June 2024\" | date",
        "\"2024-06-01T12:00:00+0200\" | \"2024-06-01 12:00:00 UTC\" | timestamp_tz(6)",
        "\"01/06/2024\" | null | string",
        "\"2024.1.5\" | null | string",
        "\"20240601\" | \"1717243200\" | string",
        "[] | [[1], [2.5]] | list<list<double>>",
        "null | null | string"
      })
  void findsATypeThatHoldsBoth(String first, String second, String type) {
    assertThat(read("{\"c\":" + first + "}\n{\"c\":" + second + "}").columns())
        .containsExactly("c " + type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":{\"x\":1}}\n{\"b\":true,\"a\":{\"y\":\"s\"}}",
        "\uFEFF{\"a\":{\"x\":1}}\r\n\r\n{\"b\":true,\"a\":{\"y\":\"s\"}}\r\n",
        "[\n  {\"a\": {\"x\": 1}},\n  {\"b\": true, \"a\": {\"y\": \"s\"}}\n]"
      })
  void gathersTheFieldsOfAllRecords(String sample) {
    assertThat(read(sample).columns()).containsExactly("a struct<x:long,y:string>", "b boolean");
  }

  @Test
  void valuesOfTwoKindsAreTextUnlessTheTypeIsGiven() {
    String sample = "{\"c\":1}\n{\"c\":2}\n{\"c\":\"x\"}";
    assertThat(read(sample).columns()).containsExactly("c string");
    assertThat(read(sample).notes())
        .singleElement()
        .asString()
        .contains("column c", "number on line 1, string on line 3");

    SchemaFile file =
        new SchemaFile("s", com.google.common.io.ByteSource.wrap(sample.getBytes(UTF_8)));
    TableDefinition table =
        Format.JSONL.read(file, Map.of("c", Types.VarCharType.of(9)), new Report()).table();
    assertThat(table.columns()[0].dataType()).isEqualTo(Types.VarCharType.of(9));
  }

  @Test
  void saysWhichLineIsWrong() {
    assertThatThrownBy(() -> read("{\"c\":1}\n7"))
        .hasMessage("input:2:1: a record must be a JSON object");
    assertThatThrownBy(() -> read("{\"c\":1}\n{\"c\":1,\"c\":2}"))
        .hasMessageMatching("input:2:\\d+: Duplicate field 'c'");
  }

  private static Read read(String sample) {
    return Read.of(Format.JSONL, sample);
  }
}
