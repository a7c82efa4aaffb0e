package io.seatunnelgravitino.transport.format;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A file with a record on each line. A broken line leaves the next one readable. */
final class JsonLines implements Records {
  private final Reader in;
  private final JsonDialect dialect;
  private char[] buffer = new char[1 << 16];
  private int start;
  private int end;
  private long line;
  private boolean afterCarriageReturn;
  private boolean inOverlongLine;

  JsonLines(Reader in, JsonDialect dialect) {
    this.in = in;
    this.dialect = dialect;
  }

  @Override
  public boolean next(List<SeaTunnelRow> out) throws IOException {
    while (inOverlongLine) {
      int length = scanLine();
      inOverlongLine = length > RecordLimits.RECORD_CHARACTERS;
      consume(Math.max(length, 0));
    }
    int length = scanLine();
    if (length < 0) {
      return false;
    }
    line++;
    int from = start;
    inOverlongLine = length > RecordLimits.RECORD_CHARACTERS;
    consume(length);
    if (inOverlongLine) {
      throw BadRecord.because(RecordLimits.TOO_LONG);
    }
    dialect.readAll(buffer, from, length, out);
    return true;
  }

  @Override
  public long line() {
    return line;
  }

  /** The next line's length: -1 at the end of the file, and over the limit for part of a line. */
  private int scanLine() throws IOException {
    if (afterCarriageReturn && (start < end || fill()) && buffer[start] == '\n') {
      start++;
    }
    afterCarriageReturn = false;
    int length = 0;
    while (length <= RecordLimits.RECORD_CHARACTERS) {
      if (start + length == end && !fill()) {
        return length == 0 ? -1 : length;
      }
      char c = buffer[start + length];
      if (c == '\n' || c == '\r') {
        break;
      }
      length++;
    }
    return length;
  }

  private void consume(int length) {
    start += length;
    if (!inOverlongLine && start < end) {
      afterCarriageReturn = buffer[start++] == '\r';
    }
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    } else if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * end, RecordLimits.RECORD_CHARACTERS + 1));
    }
    int count = in.read(buffer, end, buffer.length - end);
    end += Math.max(count, 0);
    return count > 0;
  }
}
