package io.seatunnelgravitino.provider.jdbc.postgresql;

import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.provider.jdbc.ByteBuilder;
import io.seatunnelgravitino.provider.jdbc.EncodedRows;
import io.seatunnelgravitino.provider.jdbc.PackedRows;
import java.sql.SQLException;
import org.postgresql.copy.CopyIn;

/** Rows in the text format of COPY: fields apart by tabs, backslash escapes, and a line feed. */
final class CopyLines {
  private static final int BYTES_PER_MESSAGE = 1 << 16;

  private CopyLines() {}

  /** Adds the line's row. The line is overwritten. */
  static void read(byte[] line, int fields, PackedRows into) {
    into.startRow();
    int at = 0;
    for (int field = 0; field < fields; field++, at++) {
      if (line[at] == '\\' && line[at + 1] == 'N') {
        into.addField(null);
        at += 2;
        continue;
      }
      int start = at;
      int end = at;
      for (byte b = line[at]; b != '\t' && b != '\n'; b = line[++at]) {
        line[end++] = b == '\\' ? unescape(line[++at]) : b;
      }
      into.addField(line, start, end - start);
    }
  }

  private static byte unescape(byte letter) {
    int control = "btnvfr".indexOf(letter);
    return control < 0 ? letter : (byte) ('\b' + control);
  }

  static void send(EncodedRows rows, CopyIn copy) throws SQLException {
    boolean[] holdsBytes = new boolean[rows.columns().size()];
    for (int field = 0; field < holdsBytes.length; field++) {
      holdsBytes[field] = TypeKinds.isBytes(rows.columns().get(field).dataType());
    }
    ByteBuilder lines = new ByteBuilder(1 << 10);
    for (PackedRows.Cursor row = rows.rows().cursor(); row.next(); ) {
      write(row, holdsBytes, lines, copy);
      sendIfFull(lines, copy);
    }
    copy.writeToCopy(lines.array(), 0, lines.size());
  }

  private static void sendIfFull(ByteBuilder lines, CopyIn copy) throws SQLException {
    if (lines.size() >= BYTES_PER_MESSAGE) {
      copy.writeToCopy(lines.array(), 0, lines.size());
      lines.setSize(0);
    }
  }

  /** A long value goes in pieces, so that it is not held a second time. */
  private static void write(
      PackedRows.Cursor row, boolean[] holdsBytes, ByteBuilder lines, CopyIn copy)
      throws SQLException {
    for (int field = 0; field < holdsBytes.length; field++) {
      if (row.isNull(field)) {
        lines.add('\\').add('N');
      } else if (holdsBytes[field]) {
        lines.add('\\').add('\\').add('x');
      }
      for (int done = 0; done < row.length(field); done += BYTES_PER_MESSAGE) {
        int length = Math.min(row.length(field) - done, BYTES_PER_MESSAGE);
        if (holdsBytes[field]) {
          lines.addHex(row.array(), row.start(field) + done, length);
        } else {
          escape(row.array(), row.start(field) + done, length, lines);
        }
        sendIfFull(lines, copy);
      }
      lines.add(field + 1 < holdsBytes.length ? '\t' : '\n');
    }
  }

  private static void escape(byte[] text, int start, int length, ByteBuilder lines) {
    byte[] out = lines.reserve(2L * length);
    int at = lines.size();
    for (int i = start; i < start + length; i++) {
      byte b = text[i];
      if (b == '\\' || (b <= '\r' && (b == '\t' || b == '\n' || b == '\r'))) {
        out[at++] = '\\';
        b = b == '\\' ? b : (byte) (b == '\t' ? 't' : b == '\n' ? 'n' : 'r');
      }
      out[at++] = b;
    }
    lines.setSize(at);
  }
}
