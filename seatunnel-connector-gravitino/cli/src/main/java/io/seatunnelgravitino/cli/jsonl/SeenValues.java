package io.seatunnelgravitino.cli.jsonl;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.StatedTypes;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.transport.format.FormatOptions;
import io.seatunnelgravitino.transport.format.TimeParser;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;
import org.jspecify.annotations.Nullable;

/** What one field's values in a sample were like, and the type that holds them all. */
final class SeenValues {
  enum Kind {
    BOOLEAN,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY
  }

  private enum Text {
    DATE,
    TIMESTAMP,
    INSTANT,
    OTHER
  }

  // Not 2024.1.5, which the source would take for a date but is more likely a version.
  private static final Pattern MAYBE_DATE =
      Pattern.compile(
          "(?=.{8,45}$)(?!\\d{4}\\.(\\d\\.|\\d+\\.\\d\\b))(?=.*\\d{4})\\w+[-/. ]\\w+[-/., ].*");
  private static final Pattern OFFSET = Pattern.compile("(?i):\\d\\d.*(Z|UTC|[+-][\\d:]+)$");
  private static final Pattern NANOSECONDS = Pattern.compile(":\\d\\d[.,]\\d{7}");
  private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("\\d\\d?[/-]\\d\\d?[/-]\\d{4}");

  /** The source's own readers, so that a job reads the sample into the type that it gets here. */
  private static final Map<Text, TimeParser> READERS =
      Map.of(
          Text.DATE, new TimeParser(Types.DateType.get(), new FormatOptions(Map.of())),
          Text.TIMESTAMP,
              new TimeParser(StatedTypes.timestamp(false, 9), new FormatOptions(Map.of())),
          Text.INSTANT,
              new TimeParser(StatedTypes.timestamp(true, 9), new FormatOptions(Map.of())));

  private final Map<Kind, Integer> firstLines = new EnumMap<>(Kind.class);
  private final Map<String, SeenValues> members = new LinkedHashMap<>();
  private final Set<Text> texts = EnumSet.noneOf(Text.class);
  private @Nullable SeenValues elements;
  private boolean nanoseconds;
  private boolean unclearDate;
  private long wholeDigits;
  private long scale;
  private boolean allIntegers = true;
  private boolean allLongs = true;
  private boolean allDoubles = true;

  Map<String, SeenValues> members() {
    return members;
  }

  SeenValues elements(Supplier<SeenValues> create) {
    if (elements == null) {
      elements = create.get();
    }
    return elements;
  }

  void add(Kind kind, int line) {
    firstLines.putIfAbsent(kind, line);
  }

  void addNumber(BigDecimal number, boolean integer, int line) {
    add(Kind.NUMBER, line);
    wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
    allIntegers &= integer;
    allLongs &= integer && number.toBigInteger().bitLength() < Long.SIZE;
    allDoubles = allDoubles && survivesAsDouble(number);
  }

  private static boolean survivesAsDouble(BigDecimal number) {
    double nearest = number.doubleValue();
    return Double.isFinite(nearest)
        && new BigDecimal(nearest)
                .round(new java.math.MathContext(Math.min(17, number.precision())))
                .compareTo(number)
            == 0;
  }

  void addText(String text, int line) {
    add(Kind.STRING, line);
    if (!texts.contains(Text.OTHER)) {
      texts.add(classify(text));
    }
  }

  private Text classify(String text) {
    if (!MAYBE_DATE.matcher(text).matches()) {
      return Text.OTHER;
    }
    Text timed = OFFSET.matcher(text).find() ? Text.INSTANT : Text.TIMESTAMP;
    Text kind = text.contains(":") ? timed : Text.DATE;
    try {
      requireNonNull(READERS.get(kind)).parse(text);
      nanoseconds |= NANOSECONDS.matcher(text).find();
      return kind;
    } catch (Refusal noDate) {
      unclearDate = DAY_OR_MONTH_FIRST.matcher(text).lookingAt();
      return Text.OTHER;
    }
  }

  List<Field> fields(Place parent) {
    List<Field> fields = new ArrayList<>();
    members.forEach(
        (name, values) -> fields.add(Field.nullableField(name, values.type(parent.child(name)))));
    return fields;
  }

  private Type type(Place place) {
    if (firstLines.isEmpty()) {
      return text(place, "the sample has no value for it");
    }
    if (firstLines.size() > 1) {
      return text(place, "its values differ in kind (" + kindsAndLines() + ")");
    }
    return switch (firstLines.keySet().iterator().next()) {
      case BOOLEAN -> Types.BooleanType.get();
      case NUMBER -> numberType(place);
      case STRING -> textType(place);
      case ARRAY ->
          Types.ListType.nullable(requireNonNull(elements).type(place.child(Fields.ELEMENT)));
      case OBJECT -> objectType(place);
    };
  }

  /** The source reads any JSON value into a string, as it is spelt. */
  private static Type text(Place place, String why) {
    place.note(why + ", so it is a string");
    return Types.StringType.get();
  }

  private String kindsAndLines() {
    return firstLines.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(seen -> seen.getKey().name().toLowerCase(Locale.ROOT) + " on line " + seen.getValue())
        .collect(Collectors.joining(", "));
  }

  private Type objectType(Place place) {
    if (members.isEmpty()) {
      place.note("the sample has only empty objects for it, so map<string,string> is a guess");
      return Types.MapType.valueNullable(Types.StringType.get(), Types.StringType.get());
    }
    return Fields.struct(fields(place), place);
  }

  private Type numberType(Place place) {
    if (allLongs) {
      return Types.LongType.get();
    }
    if (allDoubles && !allIntegers) {
      return Types.DoubleType.get();
    }
    // All the digits there are, as later records may be larger than the sample's.
    return wholeDigits + scale <= TypeKinds.MAX_DECIMAL_DIGITS
        ? Types.DecimalType.of(TypeKinds.MAX_DECIMAL_DIGITS, (int) scale)
        : text(place, "its numbers need " + (wholeDigits + scale) + " digits");
  }

  private Type textType(Place place) {
    if (unclearDate) {
      return text(place, "its dates do not show which is the day and which the month");
    }
    if (texts.size() > 1 && !texts.contains(Text.OTHER)) {
      return text(place, "it mixes dates, times with an offset and times without");
    }
    Text only = texts.size() == 1 ? texts.iterator().next() : Text.OTHER;
    return switch (only) {
      case DATE -> Types.DateType.get();
      case TIMESTAMP, INSTANT -> StatedTypes.timestamp(only == Text.INSTANT, nanoseconds ? 9 : 6);
      case OTHER -> Types.StringType.get();
    };
  }
}
