package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.seatunnelgravitino.error.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** A CSV file, read by its header. An empty cell is NULL, and {@code ""} is the empty string. */
final class CsvRecords implements Records {
  private final RowAssembler rows;
  private final CsvHeader header;
  private final RecordLimits.Guard guard;
  private final CsvCells csv;
  private final @Nullable String nullText;

  private final int[] targets;
  private final boolean[] present;
  private final List<Function<String, @Nullable Object>> readers = new ArrayList<>();

  /** Of the current row. Null stands for NULL. */
  private final List<@Nullable String> cells = new ArrayList<>();

  private int rowsToPass;
  private long line = 1;

  CsvRecords(Reader in, String startOfFile, RowAssembler rows) throws IOException {
    this.rows = rows;
    this.header = CsvHeader.find(startOfFile, rows);
    this.guard = new RecordLimits.Guard(in, "Is a closing quote missing?");
    this.csv = header.parser(guard);
    this.nullText = rows.formatOptions.nullText().orElse(null);

    this.rowsToPass = header.rowsAbove + 1;
    this.targets = rows.match(header.names);
    this.present = new boolean[rows.width()];
    for (int target : targets) {
      if (target >= 0) {
        present[target] = true;
      }
      readers.add(target < 0 ? text -> null : rows.textReader(target));
    }
  }

  @Override
  public boolean next(List<SeaTunnelRow> out) throws IOException {
    boolean blank;
    do {
      guard.startRecord();
      try {
        if (csv.nextToken() == null) {
          return false;
        }
        blank = readCells();
      } catch (JsonProcessingException e) {
        throw BadRecord.fatal(
            "the quotes do not pair up ("
                + FieldIndex.shown(e.getOriginalMessage())
                + "). A quote inside a quoted value is written twice.");
      }
      rowsToPass = Math.max(rowsToPass - 1, -1);
    } while (rowsToPass >= 0 || blank || repeatsHeader());
    out.add(rows.complete(RowKind.INSERT, values(), present));
    return true;
  }

  /** Returns whether the row is an empty one, as spreadsheets leave behind. */
  private boolean readCells() throws IOException {
    cells.clear();
    boolean blank = true;
    line = csv.currentLocation().getLineNr();
    while (csv.nextToken() != JsonToken.END_ARRAY) {
      String text = csv.getText();
      boolean quoted = csv.isQuoted();
      blank = blank && !quoted && text.trim().isEmpty();
      cells.add(!quoted && (text.isEmpty() || text.equals(nullText)) ? null : text);
    }
    return blank;
  }

  /** As in files that were joined end to end. */
  private boolean repeatsHeader() {
    return cells.size() > 1 && cells.equals(header.names);
  }

  private @Nullable Object[] values() {
    @Nullable Object[] values = new Object[present.length];
    for (int i = 0; i < Math.max(cells.size(), targets.length); i++) {
      boolean named = i < targets.length && !header.names.get(i).isEmpty();
      String text = i < cells.size() ? cells.get(i) : null;
      if (named ? i >= cells.size() : text != null && i >= targets.length) {
        throw BadRecord.because(
            String.format(
                "the row has %d values and the header %d. A value with '%s' in it needs quotes.",
                cells.size(), targets.length, header.separator));
      }
    }
    for (int i = 0; i < Math.min(cells.size(), targets.length); i++) {
      String text = cells.get(i);
      if (text == null) {
        continue;
      }
      if (targets[i] >= 0) {
        try {
          values[targets[i]] = readers.get(i).apply(text);
        } catch (Refusal | BadRecord e) {
          throw BadRecord.within(rows.column(targets[i]).name(), e);
        }
      } else if (header.names.get(i).isEmpty()) {
        rows.unknownFields.accept("without a name, number " + (i + 1));
      }
    }
    return values;
  }

  @Override
  public long line() {
    return line;
  }
}
