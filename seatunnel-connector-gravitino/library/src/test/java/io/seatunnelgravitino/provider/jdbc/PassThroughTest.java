package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TypeNames;
import java.util.Random;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassThroughTest {
  /** What would be written as it is, or null. */
  private static String plain(String type, String printed) {
    ColumnDefinition column = new ColumnDefinition("c", TypeNames.parse(type));
    byte[] bytes = ("<" + printed + ">").getBytes(UTF_8);
    int length = PassThrough.of(column, column).length(bytes, 1, bytes.length - 2);
    return length == PassThrough.NOT_PLAIN ? null : new String(bytes, 1, length, UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer          | -999999999                 | -999999999
          integer          | 2147483648                 |
          integer          | 1.0                        |
          integer unsigned | -1                         |
          decimal(5,2)     | -999.99                    | -999.99
          decimal(5,2)     | 1000.00                    |
          decimal(5,2)     | 1.234                      |
          decimal(5,2)     | NaN                        |
          double           | -1.5e-07                   | -1.5e-07
          double           | -Infinity                  |
          varchar(3)       | abc                        | abc
          varchar(3)       | abcd                       |
          varchar(3)       | 'a '                       |
          date             | 2024-02-28                 | 2024-02-28
          date             | 2023-02-29                 |
          date             | 0000-01-01                 |
          date             | 2024-00-10                 |
          date             | 0044-03-15 BC              |
          timestamp(3)     | 2024-06-01 12:00:00.125    | 2024-06-01 12:00:00.125
          timestamp(3)     | 2024-06-01 12:00:00.1255   |
          timestamp(3)     | 12024-06-01 12:00:00       |
          timestamp_tz(0)  | 2024-06-01 12:00:00+00     | 2024-06-01 12:00:00
          timestamp_tz(0)  | 2024-06-01 12:00:00+01     |
          timestamp_tz(0)  | 0044-03-15 12:00:00+00 BC  |
          """)
  void passesOnlyWhatSurelyFits(String type, String printed, String written) {
    assertThat(plain(type, printed)).isEqualTo(written);
  }

  @Test
  void passesNoTextThatIsNotUtf8() {
    ColumnDefinition column = new ColumnDefinition("c", Types.StringType.get());

    assertThat(PassThrough.of(column, column).length(new byte[] {'a', (byte) 0xC3, '?'}, 0, 3))
        .isEqualTo(PassThrough.NOT_PLAIN);
  }

  @ParameterizedTest
  @CsvSource({
    "byte, -99",
    "long unsigned, 1844674407370955161",
    "'decimal(6,3)', -123.456",
    "'decimal(3,3)', 0.125",
    "varchar(4), a€",
    "date, 2024-02-28"
  })
  void theCheckedWayRefusesNothingThatPasses(String typeName, String seed) {
    Type type = TypeNames.parse(typeName);
    String characters = "0123456789012345678901234567890123456789.- e\0";
    Random random = new Random(7);
    int passed = 0;
    for (int trial = 0; trial < 5_000; trial++) {
      StringBuilder text = new StringBuilder(seed);
      for (int edit = random.nextInt(3); edit > 0 && !text.isEmpty(); edit--) {
        int at = random.nextInt(text.length());
        String other = String.valueOf(characters.charAt(random.nextInt(characters.length())));
        text.replace(at, at + random.nextInt(2), random.nextInt(4) == 0 ? "" : other);
      }
      String written = plain(typeName, text.toString());
      if (written != null) {
        passed++;
        assertThat(written).isEqualTo(text.toString()).doesNotContain("\0");
        assertThat(TextParser.of(type).apply(written)).isNotNull();
      }
    }

    assertThat(passed).isPositive();
  }
}
