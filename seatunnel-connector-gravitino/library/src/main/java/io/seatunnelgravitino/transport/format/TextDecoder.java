package io.seatunnelgravitino.transport.format;

import java.io.BufferedReader;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Decodes JSON and CSV by a table's types. One instance serves one thread. */
public final class TextDecoder {
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final int SAMPLE_CHARACTERS = 1 << 18;

  /** An array, or an object that an editor or a tool has laid out over lines. */
  private static final Pattern DOCUMENT = Pattern.compile("\\s*(\\[|\\{[ \t]*[\r\n])");

  private final RowAssembler rows;
  private final @Nullable JsonDialect json;
  private final CharsetDecoder messageText;

  public TextDecoder(Format format, RowAssembler rows) {
    this.rows = rows;
    this.json = format == Format.CSV ? null : JsonDialect.of(format, rows);
    this.messageText = rows.formatOptions.newDecoder();
  }

  /** Adds all rows of a message, or throws {@link BadRecord}. A CSV message has its own header. */
  public void decode(byte[] message, List<SeaTunnelRow> out) {
    if (message.length > RecordLimits.RECORD_CHARACTERS) {
      throw BadRecord.because("the message is over the limit of 16 MiB.");
    }
    try {
      decode(messageText.decode(ByteBuffer.wrap(message)), out);
    } catch (CharacterCodingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same for a message that is text already. The buffer must have an array. */
  public void decode(CharBuffer text, List<SeaTunnelRow> out) {
    try {
      if (text.hasRemaining() && text.get(0) == BYTE_ORDER_MARK) {
        text.get();
      }
      if (json != null) {
        json.readAll(text.array(), text.position(), text.remaining(), out);
      } else {
        decodeCsv(text, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void decodeCsv(CharBuffer text, List<SeaTunnelRow> out) throws IOException {
    try {
      Records records =
          new CsvRecords(
              new CharArrayReader(text.array(), text.position(), text.remaining()),
              text.toString(),
              rows);
      for (boolean more = true; more; ) {
        more = records.next(out);
      }
    } catch (BadRecord bad) {
      // However broken, a message ends where the next begins.
      throw bad.isSkippable() ? bad : BadRecord.because(String.valueOf(bad.getMessage()));
    }
  }

  /** Starts on a file. The caller closes the stream. */
  public Records open(InputStream bytes) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(bytes, rows.formatOptions.newDecoder()));
    in.mark(1);
    if (in.read() != BYTE_ORDER_MARK) {
      in.reset();
    }
    String start = peek(in);
    if (json == null && !start.trim().isEmpty()) {
      return new CsvRecords(in, start, rows);
    }
    JsonDialect dialect = json == null ? JsonDialect.of(Format.JSON, rows) : json;
    return DOCUMENT.matcher(start).lookingAt()
        ? new JsonDocument(in, dialect)
        : new JsonLines(in, dialect);
  }

  private static String peek(BufferedReader in) throws IOException {
    char[] chunk = new char[1 << 13];
    StringBuilder start = new StringBuilder();
    in.mark(SAMPLE_CHARACTERS + 2 * chunk.length);
    for (int count = 0; count >= 0 && start.length() < SAMPLE_CHARACTERS; ) {
      count = in.read(chunk);
      start.append(chunk, 0, Math.max(count, 0));
    }
    in.reset();
    return start.toString();
  }
}
