package io.seatunnelgravitino.convert.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.Function;

/** Dates and times as text, in ISO and SQL spelling, with no part played by the JVM's zone. */
public final class TimeText {
  private static final int[] NANOS_PER_DIGIT = {
    1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  private final String text;
  private int at;

  private TimeText(String text) {
    this.text = text;
  }

  public static LocalDate parseDate(String text) {
    return parse(text, "date", TimeText::date);
  }

  public static LocalTime parseTime(String text) {
    return parse(text, "time of day", TimeText::time);
  }

  public static LocalDateTime parseTimestamp(String text) {
    return parse(text, "timestamp without a zone", TimeText::dateTime);
  }

  /** The UTC reading of a timestamp that ends in {@code Z} or an offset. */
  public static LocalDateTime parseInstant(String text) {
    return parse(
        text,
        "timestamp with Z or an offset",
        reader -> reader.dateTime().minusSeconds(reader.offset().getTotalSeconds()));
  }

  // By hand because it runs for every value: DateTimeFormatter takes ten times as long.
  private static <T> T parse(String text, String what, Function<TimeText, T> read) {
    try {
      TimeText reader = new TimeText(text);
      T value = read.apply(reader);
      reader.require(reader.at == text.length());
      return value;
    } catch (DateTimeException malformed) {
      throw Values.refusal(text, "is not a " + what);
    }
  }

  private LocalDate date() {
    int sign = take('-') ? -1 : 1;
    take('+');
    int year = sign * number(4, 9);
    require(take('-'));
    int month = number(2, 2);
    require(take('-'));
    return LocalDate.of(year, month, number(2, 2));
  }

  private LocalTime time() {
    int hour = number(2, 2);
    require(take(':'));
    int minute = number(2, 2);
    int second = take(':') ? number(2, 2) : 0;
    int nanos = 0;
    if (take('.')) {
      int start = at;
      nanos = number(1, 9) * NANOS_PER_DIGIT[at - start];
      while (at < text.length() && text.charAt(at) == '0') {
        at++;
      }
    }
    return LocalTime.of(hour, minute, second, nanos);
  }

  private LocalDateTime dateTime() {
    LocalDate date = date();
    if (at == text.length()) {
      return date.atStartOfDay();
    }
    require(take(' ') || take('T') || take('t'));
    return date.atTime(time());
  }

  private ZoneOffset offset() {
    take(' ');
    String zone = text.substring(at).toUpperCase(Locale.ROOT);
    at = text.length();
    return zone.equals("UTC") || zone.equals("+00") ? ZoneOffset.UTC : ZoneOffset.of(zone);
  }

  private int number(int least, int most) {
    int start = at;
    int value = 0;
    while (at < text.length()
        && at - start < most
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      value = value * 10 + text.charAt(at++) - '0';
    }
    require(at - start >= least);
    return value;
  }

  private boolean take(char expected) {
    boolean there = at < text.length() && text.charAt(at) == expected;
    at += there ? 1 : 0;
    return there;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw new DateTimeException(text);
    }
  }

  /** Always with seconds, and with as many digits after them as the value needs. */
  public static String format(LocalTime time) {
    String shortest = time.toString();
    return shortest.length() == 5 ? shortest + ":00" : shortest;
  }

  public static String format(LocalDateTime timestamp, char separator) {
    return timestamp.toLocalDate().toString() + separator + format(timestamp.toLocalTime());
  }

  static boolean fits(int nanos, int digits) {
    return digits >= 9 || nanos % NANOS_PER_DIGIT[digits] == 0;
  }
}
