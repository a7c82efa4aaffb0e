package io.seatunnelgravitino.e2e.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison itself: it must see each way in which copies are known to go wrong. */
class SnapshotIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          NUMBER  | 1.50                   | NUMBER  | 1.5                        | true
          NUMBER  | 0.1234567890123456789  | NUMBER  | 0.123456789012345679       | false
          NUMBER  | 5                      | BOOLEAN | t                          | false
          NUMBER  | NaN                    | NUMBER  |                            | false
          FLOAT   | 0.1                    | DOUBLE  | 0.10000000149011612        | true
          FLOAT   | 16777215               | FLOAT   | 16777200                   | false
          DOUBLE  | 0.30000000000000004    | DOUBLE  | 0.3                        | false
          TEXT    | ~~                     | TEXT    |                            | false
          TEXT    | ~a ~                   | TEXT    | a                          | false
          TIME    | 12:30:45.5             | TIME    | 12:30:45.500000            | true
          TIME    | 24:00:00               | TIME    | 00:00:00                   | false
          LOCAL   | 0044-03-15 BC          | TEXT    | -0043-03-15                | true
          LOCAL   | 0044-03-15 BC          | LOCAL   | 0044-03-15                 | false
          LOCAL   | 2024-03-10 02:30:00    | INSTANT | 2024-03-10 02:30:00+00     | false
          INSTANT | 2024-11-03 06:30:00+00 | LOCAL   | 2024-11-03 06:30:00.000000 | true
          INSTANT | 2024-11-03 06:30:00+00 | LOCAL   | 2024-11-03 01:30:00        | false
          JSON    | {"a": 1, "b": null}    | JSON    | {"b":null,"a":1.0}         | true
          JSON    | 12345678901234567890123| JSON    | 1.2345678901234568e22      | false
          JSON    | null                   | JSON    |                            | false
          """)
  void tellsSpellingFromValue(Kind kind, String value, Kind held, String copy, boolean same) {
    assertThat(table(kind, false, value).differenceTo(table(held, false, copy), true).isEmpty())
        .isEqualTo(same);
  }

  @Test
  void tellsANullElementFromTheWord() {
    Snapshot array = table(Kind.TEXT, true, "{\"a,b\",NULL,\"NULL\",\"q\\\"t\"}");

    assertThat(
            array.differenceTo(
                table(Kind.JSON, false, "[\"a,b\", null, \"NULL\", \"q\\\"t\"]"), true))
        .isEmpty();
    assertThat(
            array.differenceTo(table(Kind.JSON, false, "[\"a,b\", null, null, \"q\\\"t\"]"), true))
        .isPresent();
  }

  @Test
  void countsIdenticalRows() {
    Snapshot twice = table(Kind.TEXT, false, "a", "a");

    assertThat(twice.differenceTo(table(Kind.TEXT, false, "a"), true)).isPresent();
    assertThat(twice.differenceTo(table(Kind.TEXT, false, "a", "a", "a"), true)).isPresent();
  }

  private static Snapshot table(Kind kind, boolean list, String... values) {
    return new Snapshot(
        List.of(new Snapshot.Column("v", kind, list)),
        List.of(),
        Arrays.stream(values).map(Collections::singletonList).toList());
  }
}
