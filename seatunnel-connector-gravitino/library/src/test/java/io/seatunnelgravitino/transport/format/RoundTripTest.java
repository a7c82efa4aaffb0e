package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoundTripTest {
  private static final String[] COLUMNS = {
    "id long",
    "s string",
    "d decimal(38,9)",
    "f float",
    "x double",
    "b binary",
    "at timestamp_tz",
    "nested map<string,list<struct<t:time,s:string>>>",
    "j @jsonb"
  };
  private static final String[] PIECES = {
    ",", "\"", "\n", "\r", " ", "\\", "😀", "NULL", ";", "\t", "id"
  };

  @ParameterizedTest
  @EnumSource(names = {"JSON", "CSV", "DEBEZIUM_JSON", "CANAL_JSON"})
  void whatIsWrittenIsReadBack(Format format) throws IOException {
    Random random = new Random(4);
    TextEncoder encoder =
        new TextEncoder(format, "t", Tables.definition(COLUMNS), new FormatOptions(Map.of()));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(encoder.header());
    List<String> written = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      SeaTunnelRow row = row(random);
      written.add(Tables.show(row));
      file.write(encoder.encode(row));
      file.write('\n');
    }

    assertThat(
            new Decoding(format, Map.of(), COLUMNS)
                .file(new ByteArrayInputStream(file.toByteArray())))
        .isEqualTo(written);
  }

  @Test
  void refusesRowsThatTheFormatWouldLose() {
    TextEncoder csv =
        new TextEncoder(
            Format.CSV, "t", Tables.definition("s string"), new FormatOptions(Map.of()));
    SeaTunnelRow row = new SeaTunnelRow(1);
    assertThatThrownBy(() -> csv.encode(row)).hasMessageContaining("null_format");

    row.setRowKind(RowKind.DELETE);
    assertThatThrownBy(() -> csv.encode(row)).hasMessageContaining("debezium_json");
  }

  /** Whatever is done to a record, the outcome is rows or a bad record, never another exception. */
  @ParameterizedTest
  @EnumSource(names = {"JSON", "CSV", "DEBEZIUM_JSON", "CANAL_JSON"})
  void damagedRecordsAreBadRecords(Format format) throws IOException {
    Random random = new Random(5);
    TextEncoder encoder =
        new TextEncoder(format, "t", Tables.definition(COLUMNS), new FormatOptions(Map.of()));
    Decoding decoding = new Decoding(format, Map.of(), COLUMNS);
    String noise = "{}[]\",:-0e.\\ \nTZ";
    int bad = 0;
    for (int i = 0; i < 3_000; i++) {
      StringBuilder text =
          new StringBuilder(new String(encoder.header(), UTF_8))
              .append(new String(encoder.encode(row(random)), UTF_8));
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(12),
          String.valueOf(noise.charAt(random.nextInt(noise.length()))));
      bad += decoding.message(text.toString()).toString().startsWith("[!") ? 1 : 0;
      decoding.file(format == Format.CSV ? text.toString() : "[" + text + "]");
    }
    assertThat(bad).isBetween(1_000, 2_999);
  }

  private static SeaTunnelRow row(Random random) {
    byte[] bytes = new byte[random.nextInt(5)];
    random.nextBytes(bytes);
    SeaTunnelRow struct =
        new SeaTunnelRow(
            new Object[] {
              LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L)), text(random)
            });
    Object[] values = {
      random.nextLong(),
      text(random),
      new BigDecimal(new BigInteger(120, random), 9),
      Float.intBitsToFloat(random.nextInt()),
      Double.longBitsToDouble(random.nextLong()),
      bytes,
      LocalDateTime.ofEpochSecond(
          random.nextLong(-1L << 38, 1L << 38), random.nextInt(1_000_000_000), ZoneOffset.UTC),
      Map.of(text(random), new SeaTunnelRow[] {struct, null}),
      List.of("\"12\"", "12", "{\"a\":[1.10,null]}").get(random.nextInt(3))
    };
    values[random.nextInt(values.length)] = null;
    return new SeaTunnelRow(values);
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(4), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }
}
