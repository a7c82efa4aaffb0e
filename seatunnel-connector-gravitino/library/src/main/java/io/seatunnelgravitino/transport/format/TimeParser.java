package io.seatunnelgravitino.transport.format;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.convert.value.TimeText;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** Reads dates and times: ISO at full speed, and any other spelling that has only one meaning. */
public final class TimeParser {
  private static final List<DateTimeFormatter> UNAMBIGUOUS_DATES =
      Stream.of(
              "yyyy-M-d",
              "yyyy/M/d",
              "yyyy.M.d",
              "d.M.yyyy",
              "d MMM yyyy",
              "d MMMM yyyy",
              "d-MMM-yyyy",
              "MMM d, yyyy",
              "MMMM d, yyyy")
          .map(FormatOptions::strictFormat)
          .collect(Collectors.toList());
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)[ T,]*(\\d{1,2})(:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?)(?:\\h?([AP])M)?"
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");
  private static final Pattern DAY_OR_MONTH_FIRST =
      Pattern.compile("(?s)\\d{1,2}[/.-]\\d{1,2}[/.-]\\d{2}.*");
  private static final Pattern COUNT = Pattern.compile("-?\\d{1,19}(\\.\\d{1,9})?");
  private static final BigDecimal NANOS_PER_SECOND = BigDecimal.valueOf(1_000_000_000);

  private final Type type;
  private final Function<String, Object> iso;
  private final UnaryOperator<Object> check;
  private final @Nullable DateTimeFormatter jobFormat;
  private final @Nullable ZoneId zone;
  private final @Nullable ChronoUnit epochUnit;

  public TimeParser(Type type, FormatOptions formatOptions) {
    this.type = type;
    this.iso = TextParser.of(type);
    this.check = Conversions.check(type);
    this.jobFormat = formatOptions.dateFormat().orElse(null);
    this.zone = formatOptions.timeZone().orElse(null);
    this.epochUnit = formatOptions.epochUnit().orElse(null);
  }

  public Object parse(String text) {
    Object value = jobFormat == null ? null : withDate(text, jobFormat);
    if (value != null) {
      return value;
    }
    try {
      return iso.apply(text);
    } catch (Refusal notIso) {
      return otherSpelling(text, notIso);
    }
  }

  private Object otherSpelling(String text, Refusal notIso) {
    if (COUNT.matcher(text).matches()) {
      return counted(text);
    }
    if (type instanceof Types.TimeType) {
      Matcher clock = CLOCK.matcher(text);
      if (clock.matches() && clock.group(4) == null) {
        return check.apply(timeOfDay(clock));
      }
      throw notIso;
    }
    for (DateTimeFormatter format : UNAMBIGUOUS_DATES) {
      Object value = withDate(text, format);
      if (value != null) {
        return value;
      }
    }
    if (jobFormat == null && DAY_OR_MONTH_FIRST.matcher(text).matches()) {
      throw Values.refusal(
          text,
          "does not show which is the day and which the month, or has no such day. Give the order,"
              + " as in options { date_format = \"d/M/yyyy\" }");
    }
    throw notIso;
  }

  /** Null unless the text is a date in this format, with or without a time of day after it. */
  private @Nullable Object withDate(String text, DateTimeFormatter format) {
    // Parsing first without resolving spares an exception for each format that does not apply.
    if (type instanceof Types.TimeType
        || format.parseUnresolved(text, new ParsePosition(0)) == null) {
      return null;
    }
    try {
      ParsePosition end = new ParsePosition(0);
      TemporalAccessor parsed = format.parse(text, end);
      LocalDate date = LocalDate.from(parsed);
      if (end.getIndex() == text.length()) {
        boolean timed = parsed.isSupported(ChronoField.NANO_OF_DAY);
        boolean zoned = parsed.isSupported(ChronoField.OFFSET_SECONDS);
        return value(
            text,
            date.atTime(timed ? LocalTime.from(parsed) : LocalTime.MIDNIGHT),
            zoned ? ZoneOffset.from(parsed) : null);
      }
      Matcher clock = CLOCK.matcher(text.substring(end.getIndex()));
      if (!clock.matches()) {
        return null;
      }
      String offset = clock.group(4);
      return value(
          text,
          date.atTime(timeOfDay(clock)),
          offset == null ? null : ZoneOffset.of(offset.matches("(?i)z|utc") ? "Z" : offset));
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private static LocalTime timeOfDay(Matcher clock) {
    int hour = Integer.parseInt(clock.group(1));
    String half = clock.group(3);
    if (half != null) {
      if (hour < 1 || hour > 12) {
        throw Values.refusal(clock.group(), "is not a time of day");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }
    return TimeText.parseTime((hour < 10 ? "0" : "") + hour + clock.group(2).replace(',', '.'));
  }

  private Object value(String text, LocalDateTime reading, @Nullable ZoneOffset offset) {
    if (TypeKinds.isInstant(type)) {
      ZoneOffset known = offset == null ? offsetOf(text, reading) : offset;
      return check.apply(reading.minusSeconds(known.getTotalSeconds()));
    }
    if (offset == null || (zone == null && offset.equals(ZoneOffset.UTC))) {
      return check.apply(reading);
    }
    if (zone == null) {
      throw Values.refusal(
          text,
          "has an offset, which the column cannot keep. Say in which zone the column's times are,"
              + " as in options { time_zone = Europe/Berlin }");
    }
    return check.apply(LocalDateTime.ofInstant(reading.toInstant(offset), zone));
  }

  private ZoneOffset offsetOf(String text, LocalDateTime reading) {
    if (zone == null) {
      throw Values.refusal(
          text,
          "has no Z or offset, and the column holds instants. Say in which zone such times are,"
              + " as in options { time_zone = Europe/Berlin }");
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(reading);
    if (offsets.size() != 1) {
      throw Values.refusal(
          text, (offsets.isEmpty() ? "never occurs in " : "occurs twice in ") + zone);
    }
    return offsets.get(0);
  }

  private Object counted(String text) {
    if (epochUnit == null) {
      throw Values.refusal(
          text,
          "is a number, not a "
              + TypeNames.print(type)
              + ". If it counts from 1970, give its unit, as in options { epoch_unit = millis }");
    }
    LocalDateTime utc = sinceEpoch(new BigDecimal(text), epochUnit);
    return type instanceof Types.TimeType
        ? check.apply(sinceMidnight(utc, text))
        : value(text, utc, ZoneOffset.UTC);
  }

  public static LocalTime sinceMidnight(LocalDateTime sinceEpoch, Object count) {
    if (sinceEpoch.toLocalDate().toEpochDay() != 0) {
      throw Values.refusal(count, "is not a time of day");
    }
    return sinceEpoch.toLocalTime();
  }

  public static LocalDateTime sinceEpoch(BigDecimal count, ChronoUnit unit) {
    try {
      BigDecimal[] secondsAndNanos =
          count
              .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()))
              .divideAndRemainder(NANOS_PER_SECOND);
      Instant instant =
          Instant.ofEpochSecond(
              secondsAndNanos[0].longValueExact(), secondsAndNanos[1].longValueExact());
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    } catch (ArithmeticException | DateTimeException outOfRange) {
      throw Values.refusal(count, "is not a time in " + unit.name().toLowerCase(Locale.ROOT));
    }
  }
}
