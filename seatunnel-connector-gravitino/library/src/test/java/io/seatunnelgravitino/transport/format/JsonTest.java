package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          byte               | -128                                  | -128
          byte unsigned      | 255                                   | 255
          integer            | 2.0                                   | 2
          integer            | "42"                                  | 42
          long               | -9223372036854775808                  | -9223372036854775808
          long unsigned      | 18446744073709551615                  | 18446744073709551615
          decimal(38,10)     | 1234567890123456789012345678.0123456789 | 1234567890123456789012345678.0123456789
          decimal(5,2)       | 1e2                                   | 100.00
          @numeric           | 1.50000000000000000000000000000000000000001 | 1.50000000000000000000000000000000000000001
          float              | 0.1                                   | 0.1
          double             | -0.0                                  | -0.0
          double             | 0.30000000000000004                   | 0.30000000000000004
          double             | "NaN"                                 | NaN
          boolean            | 1                                     | true
          boolean            | "yes"                                 | true
          string             | 1.10                                  | 1.10
          string             | {"a": [1.10]}                         | {"a":[1.10]}
          @jsonb             | "123"                                 | "123"
          varchar(2)         | "😀é"                                 | 😀é
          binary             | "AP8="                                | 00ff
          date               | "2024-02-29"                          | 2024-02-29
          date               | "29.02.2024"                          | 2024-02-29
          date               | "Feb 29, 2024"                        | 2024-02-29
          time               | "1:05 pm"                             | 13:05
          timestamp          | "2024-03-10T02:30:00.123456789"       | 2024-03-10T02:30:00.123456789
          timestamp(6)       | "2024-06-01T12:00:00.1Z"              | 2024-06-01T12:00:00.100
          timestamp_tz(6)    | "2024-06-01T12:00:00.120000000000+05:30" | 2024-06-01T06:30:00.120
          timestamp_tz       | "2024/6/1 9:00:00 -0100"              | 2024-06-01T10:00
          list<decimal(3,1)> | [1, null, 2.5]                        | [1.0, null, 2.5]
          map<integer,list<date>> | {"1": ["2024-01-01"], "2": []}   | {1=[2024-01-01], 2=[]}
          list<struct<a:integer,b:list<list<binary>>>> | [{"b": [["AA=="]]}] | [[null, [[00]]]]
          """)
  void reads(String type, String json, String expected) {
    assertThat(json("v " + type).message("{\"v\": " + json + "}"))
        .containsExactly("[" + expected + "]");
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer         | 1.9                         | v: the value '1.9' does not fit integer
          integer         | 2147483648                  | does not fit integer
          integer         | true                        | 'true' is not a number
          integer         | ""                          | does not fit integer
          long            | 1e999999999                 | does not fit long
          decimal(5,2)    | 1.005                       | does not fit decimal(5,2)
          @numeric        | "ten"                       | is not a number
          double          | 9007199254740993            | does not fit double
          double          | 1e400                       | does not fit double
          boolean         | 2                           | is not a boolean
          varchar(2)      | "abc"                       | does not fit varchar(2)
          string          | "\\ud800"                   | is not UTF-8 text
          binary          | 1234                        | is not a binary
          uuid            | "x"                         | does not fit uuid
          date            | "2024-02-30"                | '2024-02-30' is not a date
          date            | "2024-02-01T10:00:00"       | does not fit date
          date            | "01/02/2024"                | date_format
          time            | "13:00 pm"                  | is not a time of day
          timestamp       | 1717243200000               | epoch_unit
          timestamp       | "2024-06-01T12:00:00+02:00" | time_zone
          timestamp_tz    | "2024-06-01T12:00:00"       | time_zone
          timestamp(3)    | "2024-06-01T12:00:00.0001"  | does not fit timestamp(3)
          list<integer>   | 1                           | is not a list
          map<integer,string> | {"1": "a", "01": "b"}   | v[01]: the key occurs twice
          list<struct<a:byte>> | [{"a": 1}, {"a": 300}] | column v[1].a: the value '300'
          integer not null | null                       | v: the value is NULL
          integer         | 1, "v": 2                   | two fields
          integer         | 1,                          | is not JSON
          """)
  void refuses(String type, String json, String reason) {
    assertThat(json("v " + type).message("{\"v\": " + json + "}"))
        .singleElement()
        .asString()
        .startsWith("! ")
        .contains(reason);
  }

  @Test
  void optionsSettleWhatTheTextLeavesOpen() {
    Decoding decoding =
        new Decoding(
            Format.JSON,
            Map.of(
                "time_zone", "Europe/Berlin", "epoch_unit", "seconds", "date_format", "M/d/yyyy"),
            "zoned timestamp_tz",
            "local timestamp");

    assertThat(decoding.message("{\"zoned\": \"6/1/2024 12:00\", \"local\": 1717243200.5}"))
        .containsExactly("[2024-06-01T10:00, 2024-06-01T14:00:00.500]");
    assertThat(decoding.message("{\"zoned\": \"2024-10-27 02:30\"}").get(0))
        .contains("occurs twice in Europe/Berlin");
  }

  @Test
  void fillsMissingFieldsButNotNulls() {
    Decoding decoding = json("id long not null", "n integer = 7", "s string = O'Brien");

    assertThat(decoding.message("{\"id\": 1}")).containsExactly("[1, 7, O'Brien]");
    assertThat(decoding.message("{\"ID\": 1, \"n\": null}")).containsExactly("[1, null, O'Brien]");
    assertThat(decoding.message("{}").get(0)).contains("column id: it is missing");
    assertThat(json("u string = uuid()").message("{}").get(0)).contains("only the database");
    assertThat(json("at timestamp_tz = now()").message("{}").get(0)).matches("\\[\\d{4}-.*]");
  }

  @Test
  void namesFieldsThatTheTableLacks() {
    Decoding decoding = json("a struct<b:integer>");

    assertThat(decoding.message("{\"x\": {\"y\": 1}, \"a\": {\"b\": 1, \"c\": 2}}"))
        .containsExactly("[[1]]");
    assertThat(decoding.unknownFields).containsExactly("x", "a.c");
    assertThat(decoding.message("{\"x\": 1}").get(0)).contains("none of the table's columns");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"n\":1}\n{\"n\":2}\n",
        "\uFEFF\r\n{\"n\":1}\r\n  \r\n{\"n\":2}",
        "{\"n\":1}\r{\"n\":2}\r",
        "{\"n\":1} {\"n\":2}",
        "[{\"n\":1},{\"n\":2}]",
        "{\n  \"n\": 1\n}\n{\n  \"n\": 2\n}\n"
      })
  void readsEachLayoutOfAFile(String text) throws IOException {
    assertThat(json("n integer").file(text)).containsExactly("[1]", "[2]");
  }

  @Test
  void goesOnBehindABadLineAndKnowsItsNumber() throws IOException {
    assertThat(json("n integer").file("{\"n\":1}\r\n\r\n{\"n\":\r\n{\"n\":1.5}\r\n{\"n\":5}"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1]"),
            row -> assertThat(row).startsWith("! 3: the value '{\"n\":' is not JSON"),
            row -> assertThat(row).startsWith("! 4, column n: the value '1.5'"),
            row -> assertThat(row).isEqualTo("[5]"));
  }

  @Test
  void goesOnBehindABadValueInAnArrayButNotBehindBrokenSyntax() throws IOException {
    assertThat(
            json("n list<integer>")
                .file("[\n{\"n\":[[1],2],\"m\":{}},\n7,\n{\"n\":[3]},\n{\"n\" 4}]"))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("! 2, column n[0]:"),
            row -> assertThat(row).startsWith("! 3: the value '7' is not a JSON object"),
            row -> assertThat(row).isEqualTo("[[3]]"),
            row -> assertThat(row).startsWith("!! 5: the file is not JSON"));
  }

  @Test
  void refusesWhatIsPastALimit() throws IOException {
    Decoding decoding = json("s string");
    assertThat(decoding.message("{\"s\":" + "[".repeat(100_000)).get(0)).contains("200 levels");

    String atLimit = "{\"s\":\"" + "x".repeat(RecordLimits.RECORD_CHARACTERS - 8) + "\"}";
    assertThat(decoding.file(atLimit + "\n" + atLimit.repeat(3) + "\n{\"s\":\"a\"}"))
        .satisfiesExactly(
            row -> assertThat(row.length()).isEqualTo(RecordLimits.RECORD_CHARACTERS - 6),
            row -> assertThat(row).startsWith("! 2: the record is over the limit"),
            row -> assertThat(row).isEqualTo("[a]"));

    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }
        };
    assertThat(
            decoding.file(
                new SequenceInputStream(
                    new ByteArrayInputStream("[{\"s\":\"".getBytes(UTF_8)), endless)))
        .singleElement()
        .asString()
        .startsWith("!! 1, column s: the record is over the limit");
  }

  private static Decoding json(String... columns) {
    return new Decoding(Format.JSON, Map.of(), columns);
  }
}
