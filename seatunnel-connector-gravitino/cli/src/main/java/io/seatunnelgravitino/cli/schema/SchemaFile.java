package io.seatunnelgravitino.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes of a file that holds a schema, and the name to call it by. */
public record SchemaFile(String name, ByteSource bytes) {
  /** The most that is read as one schema. Data around it, as in an ORC file, does not count. */
  public static final int MAX_SCHEMA_BYTES = 4 << 20;

  public static final String TOO_LARGE = "a schema may take at most 4 MB";

  private static final int MAX_PIPED_BYTES = 32 << 20;

  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  public static SchemaFile open(Path path) {
    if (Files.isRegularFile(path) && Files.isReadable(path)) {
      return new SchemaFile(path.toString(), MoreFiles.asByteSource(path));
    }
    if (Files.isDirectory(path) || !Files.exists(path)) {
      throw new BadInput(path, Files.exists(path) ? "is a directory" : "no such file");
    }
    try (InputStream pipe = Files.newInputStream(path)) {
      return piped(path.toString(), pipe);
    } catch (IOException e) {
      throw new BadInput(path, "cannot be read: " + e, e);
    }
  }

  /** Keeps what comes through a pipe, as formats look at their input more than once. */
  public static SchemaFile piped(String name, InputStream pipe) throws IOException {
    byte[] content = pipe.readNBytes(MAX_PIPED_BYTES + 1);
    if (content.length > MAX_PIPED_BYTES) {
      throw new BadInput(name, "a pipe may bring at most 32 MB; pass a file or a smaller sample");
    }
    return new SchemaFile(name, ByteSource.wrap(content));
  }

  /** The name of the table in a file that does not name it. */
  public String tableName() {
    return name.replaceFirst("(?s)^.*[/\\\\]", "").replaceFirst("(?s)(?<=.)\\..*$", "");
  }

  public String text() throws IOException {
    if (bytes.size() > MAX_SCHEMA_BYTES) {
      throw atByte(MAX_SCHEMA_BYTES, TOO_LARGE);
    }
    ByteBuffer encoded = ByteBuffer.wrap(bytes.read());
    CharBuffer text = CharBuffer.allocate(encoded.remaining());
    CoderResult result = UTF_8.newDecoder().decode(encoded, text, true);
    if (result.isError()) {
      throw atByte(encoded.position(), "not UTF-8 text; save the file as UTF-8");
    }
    return text.flip().toString();
  }

  /** A part of the file whose place and length the file itself has claimed. */
  public byte[] part(long offset, long length, String what) throws IOException {
    if (offset < 0 || length < 0 || length > bytes.size() - offset) {
      throw atByte(bytes.size(), "the file is cut short or damaged: its " + what + " does not fit");
    }
    if (length > MAX_SCHEMA_BYTES) {
      throw atByte(offset, "its " + what + " is too large: " + TOO_LARGE);
    }
    return bytes.slice(offset, length).read();
  }

  public boolean startsWith(byte[] magic) throws IOException {
    return Arrays.equals(bytes.slice(0, magic.length).read(), magic);
  }

  public BadInput atByte(long offset, @Nullable String reason) {
    return new BadInput(name + ", byte " + offset, reason);
  }

  public BadInput atLine(int line, int column, @Nullable String reason) {
    return new BadInput(name + ":" + line + ":" + column, reason);
  }

  /** An error at an offset into this file's text. */
  public BadInput atChar(String text, int offset, String reason) {
    int line = 1;
    int lineStart = 0;
    for (Matcher end = LINE_END.matcher(text).region(0, offset); end.find(); line++) {
      lineStart = end.end();
    }
    return atLine(line, offset - lineStart + 1, reason);
  }

  @Override
  public String toString() {
    return name;
  }
}
