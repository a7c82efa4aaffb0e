package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a CSV file's separator and header row: those that give the most of the table's names. */
final class CsvHeader {
  private static final String USUAL_SEPARATORS = ",;\t|";
  private static final int MOST_ROWS_ABOVE = 20;

  final char separator;
  final int rowsAbove;
  final List<String> names;

  /** A file that has spaces around the names has them around its values too. */
  private final boolean padded;

  private final long known;

  private CsvHeader(char separator, int rowsAbove, List<String> cells, FieldIndex fields) {
    this.separator = separator;
    this.rowsAbove = rowsAbove;
    this.names = cells.stream().map(String::trim).collect(Collectors.toList());
    this.padded = cells.size() > 1 && cells.stream().skip(1).allMatch(c -> c.startsWith(" "));
    this.known = names.stream().map(fields::indexOf).filter(i -> i >= 0).distinct().count();
  }

  static CsvHeader find(String startOfFile, RowAssembler rows) throws IOException {
    CsvHeader best = null;
    String separators =
        rows.formatOptions.delimiter().map(String::valueOf).orElse(USUAL_SEPARATORS);
    for (char separator : separators.toCharArray()) {
      CsvHeader found = bestRow(startOfFile, separator, rows.fields);
      if (found != null && (best == null || found.known > best.known)) {
        best = found;
      }
      if (best != null && best.known == rows.width()) {
        break;
      }
    }
    if (best != null && best.names.stream().allMatch(FormatOptions::isWellFormed)) {
      return best;
    }
    String firstLine = startOfFile.trim().split("\\R", 2)[0];
    throw BadRecord.fatal(
        best != null || !FormatOptions.isWellFormed(firstLine)
            ? "the file " + rows.formatOptions.encodingAdvice() + "."
            : String.format(
                "there is no header with any of the table's columns (%s). The file starts with '%s'."
                    + " Add a header, or name an unusual separator in options { field_delimiter }.",
                rows.fields.namesForMessage(), FieldIndex.shown(firstLine)));
  }

  private static @Nullable CsvHeader bestRow(String text, char separator, FieldIndex fields)
      throws IOException {
    CsvHeader best = null;
    long widestAbove = 0;
    try (CsvCells csv = CsvCells.of(new StringReader(text), separator, false)) {
      for (int row = 0; row <= MOST_ROWS_ABOVE && csv.nextToken() != null; row++) {
        List<String> cells = new ArrayList<>();
        while (csv.nextToken() != JsonToken.END_ARRAY) {
          cells.add(csv.getText());
        }
        CsvHeader candidate = new CsvHeader(separator, row, cells, fields);
        // A title is narrower than the header. A row as wide could be data.
        if (candidate.known > widestAbove) {
          best = candidate;
        }
        long filled = candidate.names.stream().filter(name -> !name.isEmpty()).count();
        widestAbove = Math.max(widestAbove, filled);
      }
    } catch (JsonProcessingException wrongSeparatorOrEndOfSample) {
      return best;
    }
    return best;
  }

  CsvCells parser(Reader in) throws IOException {
    return CsvCells.of(in, separator, padded);
  }
}
