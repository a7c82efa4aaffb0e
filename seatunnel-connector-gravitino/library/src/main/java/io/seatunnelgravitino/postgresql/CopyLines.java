package io.seatunnelgravitino.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Rows of strings in the text format of COPY. */
final class CopyLines {
  private static final byte[] NULL = {'\\', 'N'};

  private byte[] buffer = new byte[1 << 10];
  private int size;

  void add(@Nullable Object[] row) {
    for (Object value : row) {
      byte[] bytes = value == null ? NULL : ((String) value).getBytes(UTF_8);
      if (buffer.length - size <= 2L * bytes.length) {
        buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + 2 * bytes.length + 1));
      }
      byte[] out = buffer;
      int at = size;
      for (byte b : bytes) {
        if ((b == '\\' && value != null) || b == '\t' || b == '\n' || b == '\r') {
          out[at++] = '\\';
          b = b == '\\' ? b : (byte) (b == '\t' ? 't' : b == '\n' ? 'n' : 'r');
        }
        out[at++] = b;
      }
      out[at] = '\t';
      size = at + 1;
    }
    buffer[size - 1] = '\n';
  }

  int size() {
    return size;
  }

  void sendTo(CopyIn copy) throws SQLException {
    copy.writeToCopy(buffer, 0, size);
    size = 0;
  }
}
