package io.seatunnelgravitino.transport.format;

import com.google.common.base.CharMatcher;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TypeKinds;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns or a struct's fields: finds them by name, and fills those that a record lacks.
 */
final class FieldIndex {
  private static final CharMatcher WORD_BREAK = CharMatcher.whitespace().or(CharMatcher.is('-'));

  private static final Pattern TODAY = Pattern.compile("(?i)(current_date|curdate)(\\(\\))?");
  private static final Pattern EMPTY_ARRAY = Pattern.compile("(?i)('\\{}'|array\\[])(::.*)?");

  private final List<ColumnDefinition> columns;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> loose = new HashMap<>();
  private final List<@Nullable Supplier<@Nullable Object>> defaults = new ArrayList<>();

  FieldIndex(List<ColumnDefinition> columns) {
    this.columns = columns;
    for (int i = 0; i < columns.size(); i++) {
      exact.put(columns.get(i).name(), i);
      loose.merge(loosely(columns.get(i).name()), i, (one, another) -> -1);
      defaults.add(defaultOf(columns.get(i)));
    }
  }

  static FieldIndex of(Types.StructType struct) {
    return new FieldIndex(
        Arrays.stream(struct.fields())
            .map(
                field ->
                    new ColumnDefinition(field.name(), field.type()).withNullable(field.nullable()))
            .collect(Collectors.toList()));
  }

  List<ColumnDefinition> columns() {
    return columns;
  }

  /** By the exact name, or by one that differs in case or spacing from a single column; else -1. */
  int indexOf(String name) {
    Integer index = exact.get(name);
    return index != null ? index : loose.getOrDefault(loosely(name), -1);
  }

  private static String loosely(String name) {
    return WORD_BREAK.trimAndCollapseFrom(name, '_').toLowerCase(Locale.ROOT);
  }

  /** Gives defaults to the columns that are not {@code present}, and enforces NOT NULL. */
  void complete(@Nullable Object[] values, boolean[] present) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        continue;
      }
      Supplier<@Nullable Object> fallback = defaults.get(i);
      if (!present[i] && fallback != null) {
        values[i] = fallback.get();
      } else if (!present[i] || !columns.get(i).nullable()) {
        String why =
            present[i] ? "the value is NULL, which the column does not allow." : missing(i);
        throw BadRecord.within(columns.get(i).name(), new Refusal(why));
      }
    }
  }

  /** Refuses a whole file that lacks a column which nothing can fill. */
  void checkFillable(boolean[] present) {
    String problems =
        IntStream.range(0, present.length)
            .filter(i -> !present[i] && !mayBeMissing(i))
            .mapToObj(i -> "column " + columns.get(i).name() + ": " + missing(i))
            .collect(Collectors.joining(" "));
    if (!problems.isEmpty()) {
      throw BadRecord.fatal(problems);
    }
  }

  boolean mayBeMissing(int index) {
    return defaults.get(index) != null;
  }

  private String missing(int index) {
    return columns.get(index).hasDefault() || columns.get(index).autoIncrement()
        ? "it is missing, and only the database can compute its default. To leave that to the"
            + " target, list the other columns in the source's columns option."
        : "it is missing, allows no NULL and has no default.";
  }

  /** Null if a record must have the column. */
  private static @Nullable Supplier<@Nullable Object> defaultOf(ColumnDefinition column) {
    Type type = column.dataType();
    if (column.hasDefault() && Defaults.isNow(column.defaultValue())) {
      return type instanceof Types.TimestampType ? now(type) : null;
    }
    String expression = column.hasDefault() ? Defaults.describe(column.defaultValue()) : "";
    if (type instanceof Types.DateType && TODAY.matcher(expression).matches()) {
      return () -> LocalDate.now(ZoneOffset.UTC);
    }
    if (type instanceof Types.ListType && EMPTY_ARRAY.matcher(expression).matches()) {
      Object empty = Conversions.check(type).apply(new Object[0]);
      return () -> empty;
    }
    String constant = Defaults.literalText(column.defaultValue()).orElse(null);
    if (constant != null && !TypeKinds.isNested(type)) {
      Object value = TextParser.of(type).apply(constant);
      return () -> value;
    }
    return column.hasDefault() || column.autoIncrement() || !column.nullable() ? null : () -> null;
  }

  private static Supplier<@Nullable Object> now(Type type) {
    ChronoUnit unit = TypeKinds.fraction(type, 3) >= 3 ? ChronoUnit.MILLIS : ChronoUnit.SECONDS;
    UnaryOperator<Object> asRowValue = Conversions.check(type);
    return () -> asRowValue.apply(LocalDateTime.now(ZoneOffset.UTC).truncatedTo(unit));
  }

  String namesForMessage() {
    return shown(columns.stream().map(ColumnDefinition::name).collect(Collectors.joining(", ")));
  }

  /** Text from the data, made fit for one line of a log. */
  static String shown(String text) {
    return StringUtils.abbreviate(text, 200).replaceAll("\\p{Cntrl}", "?");
  }
}
