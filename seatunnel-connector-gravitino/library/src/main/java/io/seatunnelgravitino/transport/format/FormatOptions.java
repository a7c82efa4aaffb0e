package io.seatunnelgravitino.transport.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a job's {@code options} say about how values are written, where the text cannot tell. */
public final class FormatOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final List<String> OPTIONS =
      ImmutableList.of(
          "encoding",
          "field_delimiter",
          "null_format",
          "decimal_separator",
          "date_format",
          "time_zone",
          "epoch_unit");

  /** Stands for bytes that are not text. No valid input decodes to half a surrogate pair. */
  private static final String UNDECODABLE = "\uDFFF";

  private final HashMap<String, String> values = new HashMap<>();

  /** Takes the keys of {@link #OPTIONS} and leaves the rest. */
  public FormatOptions(Map<String, ?> options) {
    for (String key : OPTIONS) {
      Object value = options.get(key);
      if (value != null) {
        values.put(key, value.toString());
      }
    }
    check("encoding", this::charset, "a character set such as UTF-8 or windows-1252");
    check("field_delimiter", this::delimiter, "one character");
    check("decimal_separator", this::decimalSeparator, "\".\" or \",\"");
    check("date_format", this::dateFormat, "a pattern such as \"dd/MM/yyyy\"");
    check("time_zone", this::timeZone, "a zone such as UTC or Europe/Berlin");
    check("epoch_unit", this::epochUnit, "seconds, millis, micros or nanos");
  }

  /** We write one spelling only, and an option for another must not go unheeded. */
  public void requireWritable() {
    for (String key : values.keySet()) {
      boolean heeded =
          key.matches("field_delimiter|null_format")
              || (key.equals("encoding") && charset().equals(UTF_8));
      if (!heeded) {
        throw new ConnectorException(
            ErrorCode.BAD_OPTION,
            "options."
                + key
                + " is for reading. A sink writes UTF-8, ISO times and decimal points.");
      }
    }
  }

  private void check(String key, Runnable read, String expected) {
    try {
      read.run();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION,
          "options." + key + " = \"" + values.get(key) + "\" is not " + expected + ".");
    }
  }

  private Optional<String> value(String key) {
    return Optional.ofNullable(values.get(key));
  }

  private Optional<String> matching(String key, String pattern) {
    Optional<String> value = value(key);
    if (value.isPresent() && !value.get().matches(pattern)) {
      throw new IllegalArgumentException(key);
    }
    return value;
  }

  Charset charset() {
    return value("encoding").map(Charset::forName).orElse(UTF_8);
  }

  /** Marks wrong bytes and goes on, so that they are reported with their line and column. */
  CharsetDecoder newDecoder() {
    return charset()
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(UNDECODABLE);
  }

  static boolean isWellFormed(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)
          && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
        return false;
      }
    }
    return true;
  }

  String encodingAdvice() {
    return "is not "
        + charset()
        + " text. If it was saved in another encoding, name that, as in"
        + " options { encoding = windows-1252 } or UTF-16";
  }

  Optional<Character> delimiter() {
    return matching("field_delimiter", "[^\"\r\n]").map(text -> text.charAt(0));
  }

  Optional<String> nullText() {
    return value("null_format");
  }

  Optional<Character> decimalSeparator() {
    return matching("decimal_separator", "[.,]").map(text -> text.charAt(0));
  }

  Optional<DateTimeFormatter> dateFormat() {
    return value("date_format").map(FormatOptions::strictFormat);
  }

  static DateTimeFormatter strictFormat(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  Optional<ZoneId> timeZone() {
    return value("time_zone").map(ZoneId::of);
  }

  Optional<ChronoUnit> epochUnit() {
    return matching("epoch_unit", "(?i)seconds|millis|micros|nanos")
        .map(unit -> ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT)));
  }
}
