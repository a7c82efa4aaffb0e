package io.seatunnelgravitino.transport.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final String[] COLUMNS = {"id integer not null", "full_name string", "born date"};

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,full_name,born\n1,Ann,2001-02-03\n2,Bo,\n",
        "born,id,full_name\n2001-02-03,1,Ann\n,2,Bo",
        "\uFEFFID;Full Name;Born\r\n1;Ann;03.02.2001\r\n2;Bo;\r\n",
        "id\tfull_name\tborn\r1\tAnn\t2001/2/3\r2\tBo\t\r",
        "sep=|\nid|full_name|born\n1|Ann|3 Feb 2001\n2|Bo|\n",
        "People, by id\n\nid,full_name,born,\n1,Ann,2001-02-03,\n\n,,,\n2,Bo,,\n\n",
        "\"id\",\"full_name\",\"born\"\n\"1\",\"Ann\",\"2001-02-03\"\n\"2\",\"Bo\",\"\"\n",
        "id, full_name, born\n1, \"Ann\", 2001-02-03 00:00:00\n2, Bo, \n",
        "id,full_name,born\n1,Ann,2001-02-03\nid,full_name,born\n2,Bo,\n"
      })
  void readsFilesAsPeopleSaveThem(String text) throws IOException {
    assertThat(csv(Map.of()).file(text)).containsExactly("[1, Ann, 2001-02-03]", "[2, Bo, null]");
  }

  @Test
  void keepsTextAsItIsAndCountsLinesInsideQuotes() throws IOException {
    assertThat(
            csv(Map.of())
                .file(
                    "id,full_name\n1,\"\"\n2,\n3,\"a,\"\"b\"\"\r\nc\"\n4, x \n\nfive,y\n6,a,b\n7\n8,NULL"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1, , null]"),
            row -> assertThat(row).isEqualTo("[2, null, null]"),
            row -> assertThat(row).isEqualTo("[3, a,\"b\"\r\nc, null]"),
            row -> assertThat(row).isEqualTo("[4,  x , null]"),
            row -> assertThat(row).startsWith("! 8, column id: the value 'five'"),
            row -> assertThat(row).startsWith("! 9: the row has 3 values and the header 2"),
            row -> assertThat(row).startsWith("! 10: the row has 1 values"),
            row -> assertThat(row).isEqualTo("[8, NULL, null]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,Ann,2001-02-03               | !! 1: there is no header
          1,a,b~2,id,c~3,d,e             | !! 1: there is no header
          id:full_name~1:a               | field_delimiter
          full_name~Ann                  | !! 1: column id: it is missing
          id,ID~1,2                      | the column id twice
          id,full_name~1,"open~2,b       | !! 2: the quotes do not pair up
          id,born~1,NULL                 | null_format
          id;born~1.234,5;               | decimal_separator
          """)
  void namesTheCause(String text, String cause) throws IOException {
    assertThat(csv(Map.of()).file(text.replace('~', '\n')))
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void namesAnotherEncodingAndReadsItWhenTold() throws IOException {
    String text = "id,full_name\n1,a\n2,é";
    byte[] windows = text.getBytes("windows-1252");

    assertThat(csv(Map.of()).file(new ByteArrayInputStream(windows)).get(1))
        .startsWith("! 3, column full_name")
        .contains("encoding");
    assertThat(csv(Map.of()).file(new ByteArrayInputStream(text.getBytes("UTF-16"))).get(0))
        .contains("encoding");
    assertThat(csv(Map.of("encoding", "windows-1252")).file(new ByteArrayInputStream(windows)))
        .containsExactly("[1, a, null]", "[2, é, null]");
  }

  @Test
  void readsNumbersByTheJobsDecimalSeparator() throws IOException {
    Decoding german =
        new Decoding(
            Format.CSV,
            Map.of("decimal_separator", ",", "null_format", "-"),
            "a decimal(9,3)",
            "b string");

    assertThat(german.file("a;b\n1.234;-\n1.234,5;\"-\"\n1.5;"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1234.000, null]"),
            row -> assertThat(row).isEqualTo("[1234.500, -]"),
            row -> assertThat(row).contains("'1.5' is not a number"));
  }

  @Test
  void anEmptyFileHasNoRows() throws IOException {
    assertThat(csv(Map.of()).file("\r\n")).isEmpty();
    assertThat(csv(Map.of()).file("id,born")).isEmpty();
  }

  private static Decoding csv(Map<String, String> options) {
    return new Decoding(Format.CSV, options, COLUMNS);
  }
}
