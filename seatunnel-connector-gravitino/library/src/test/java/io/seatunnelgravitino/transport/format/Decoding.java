package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.Tables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Decodes text and tells the outcome as lines: a row's values, or a bad record's place and reason.
 */
final class Decoding {
  final Set<String> unknownFields = new LinkedHashSet<>();
  private final TextDecoder decoder;

  Decoding(Format format, Map<String, String> options, String... columns) {
    decoder =
        new TextDecoder(
            format,
            new RowAssembler(
                Tables.table(columns), new FormatOptions(options), unknownFields::add));
  }

  List<String> message(String text) {
    List<SeaTunnelRow> rows = new ArrayList<>();
    try {
      decoder.decode(text.getBytes(UTF_8), rows);
    } catch (BadRecord bad) {
      return List.of("! " + bad.getMessage());
    }
    return rows.stream().map(Decoding::show).toList();
  }

  List<String> file(String text) throws IOException {
    return file(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  List<String> file(InputStream bytes) throws IOException {
    List<String> outcome = new ArrayList<>();
    Records records = null;
    while (true) {
      List<SeaTunnelRow> rows = new ArrayList<>();
      try {
        records = records == null ? decoder.open(bytes) : records;
        if (!records.next(rows)) {
          return outcome;
        }
        rows.forEach(row -> outcome.add(show(row)));
      } catch (BadRecord bad) {
        outcome.add(
            bad.at((bad.isSkippable() ? "! " : "!! ") + (records == null ? 1 : records.line())));
        if (!bad.isSkippable()) {
          return outcome;
        }
      }
    }
  }

  private static String show(SeaTunnelRow row) {
    return (row.getRowKind() == RowKind.INSERT ? "" : row.getRowKind().shortString())
        + Tables.show(row);
  }
}
