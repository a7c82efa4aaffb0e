package io.seatunnelgravitino.convert.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeNames;
import org.apache.gravitino.rel.types.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  private static String convert(String from, String text, String to) {
    Type source = TypeNames.parse(from);
    Type target = TypeNames.parse(to);
    return ValueText.of(target)
        .apply(Conversions.of(source, target).apply(TextParser.of(source).apply(text)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long          | 127                           | byte          | 127
          decimal(5,2)  | 3.00                          | integer       | 3
          long unsigned | 18446744073709551615          | decimal(20,0) | 18446744073709551615
          double        | 0.1                           | decimal(3,2)  | 0.10
          float         | 0.5                           | double        | 0.5
          string        | -0.0                          | double        | -0.0
          string        | NaN                           | float         | NaN
          byte          | 1                             | boolean       | true
          string        | 🦊🦉                          | varchar(2)    | 🦊🦉
          string        | 2024-11-03T01:30:00.5-05:00   | timestamp_tz  | 2024-11-03T06:30:00.500Z
          string        | 2024-03-10 02:30:00           | timestamp(0)  | 2024-03-10T02:30:00
          date          | -0043-03-15                   | timestamp     | -0043-03-15T00:00:00
          string        | 12:00:00.123000000000         | time(3)       | 12:00:00.123
          string        | é                             | binary        | \\xc3a9
          """)
  void keepsTheValue(String from, String text, String to, String expected) {
    assertThat(convert(from, text, to)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long         | 128                        | byte
          long         | -1                         | integer unsigned
          long         | -1                         | long unsigned
          double       | 1.9                        | integer
          double       | NaN                        | decimal(5,2)
          decimal(5,3) | 1.005                      | decimal(5,2)
          string       | 1e999999999                | decimal(5,2)
          string       | 1e-999999999               | long
          long         | 16777217                   | float
          long         | 9007199254740993           | double
          double       | 1e300                      | float
          string       | 1e-400                     | double
          byte         | 5                          | boolean
          string       | abc                        | varchar(2)
          string       | nearly-a-uuid              | uuid
          string       | 2023-02-30                 | date
          string       | 24:00:00                   | time
          string       | 2024-01-01T00:00:00        | timestamp_tz
          string       | 2024-01-01T00:00:00Z       | timestamp
          timestamp    | 2024-01-01 00:00:00.000001 | timestamp(3)
          timestamp    | 2024-01-01 00:00:01        | date
          """)
  void refusesWhatWouldChange(String from, String text, String to) {
    assertThatThrownBy(() -> convert(from, text, to))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("the value '");
  }
}
