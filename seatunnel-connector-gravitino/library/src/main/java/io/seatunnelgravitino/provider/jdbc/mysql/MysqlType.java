package io.seatunnelgravitino.provider.jdbc.mysql;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.MysqlTypeNames;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** A MySQL column type, as {@code information_schema} spells it, with its collation. */
final class MysqlType {
  private static final String LABEL = "'(?:[^'\\\\]|''|\\\\.)*+'";
  private static final Pattern SPELLING =
      Pattern.compile(
          "(?is)([a-z]+)(?:\\((?:(\\d{1,9})(?:,\\s*(\\d{1,2}))?|"
              + LABEL
              + "(?:,"
              + LABEL
              + ")*+)\\))?"
              + "( unsigned)?( zerofill)?(?: CHARACTER SET (\\w+)(?: COLLATE (\\w+))?)?");

  final String name;

  /** The first number in brackets, or 0. */
  final int size;

  final @Nullable String charset;
  final @Nullable String collation;
  private final int scale;
  private final boolean hasScale;
  private final boolean unsigned;
  private final String spelling;

  private MysqlType(Matcher matcher) {
    spelling = matcher.group();
    name = matcher.group(1).toLowerCase(Locale.ROOT);
    size = matcher.group(2) == null ? 0 : Integer.parseInt(matcher.group(2));
    hasScale = matcher.group(3) != null;
    scale = hasScale ? Integer.parseInt(matcher.group(3)) : 0;
    unsigned = matcher.group(4) != null;
    charset = matcher.group(6);
    collation = matcher.group(7);
  }

  /** Empty for text that is anything more than a type. */
  static Optional<MysqlType> parse(String spelling) {
    Matcher matcher = SPELLING.matcher(spelling);
    return matcher.matches() ? Optional.of(new MysqlType(matcher)) : Optional.empty();
  }

  static MysqlType of(ColumnDefinition column) {
    return parse(column.typeLabel()).orElseGet(() -> parse("unknown").get());
  }

  /** The spelling without character set and collation. */
  String bare() {
    return charset == null
        ? spelling
        : spelling.substring(0, spelling.toUpperCase(Locale.ROOT).lastIndexOf(" CHARACTER SET "));
  }

  Type type() {
    Optional<Type> known = MysqlTypeNames.known(name, size, unsigned);
    if (known.isPresent()) {
      return known.get();
    }
    switch (name) {
      case "decimal":
        return TypeKinds.decimal(size == 0 ? 10 : size, scale);
      case "char":
        return Types.FixedCharType.of(Math.max(size, 1));
      case "varchar":
        return Types.VarCharType.of(Math.max(size, 1));
      case "date":
        return Types.DateType.get();
      case "time":
        return Types.TimeType.of(size);
      case "datetime":
        return Types.TimestampType.withoutTimeZone(size);
      case "timestamp":
        return Types.TimestampType.withTimeZone(size);
      default:
        return isText() ? Types.StringType.get() : Types.ExternalType.of(name);
    }
  }

  boolean isKnown() {
    return !(type() instanceof Types.ExternalType)
        || name.matches("decimal|json")
        || (isEnumOrSet() && spelling.contains("('"));
  }

  boolean isText() {
    return name.matches("(tiny|medium|long)?text");
  }

  boolean isEnumOrSet() {
    return name.equals("enum") || name.equals("set");
  }

  boolean hasCharacters() {
    return isText() || isEnumOrSet() || name.endsWith("char");
  }

  /** Whether values lie outside the row, and so take no default and no whole-column index. */
  boolean isLarge() {
    return isText()
        || MysqlTypeNames.isBlob(name)
        || MysqlTypeNames.isSpatial(name)
        || name.equals("json");
  }

  /** Whether the type rounds, reorders or reinterprets what it is given, without an error. */
  boolean changesInput() {
    return name.matches("year|json|set") || (hasScale && name.matches("float|double"));
  }

  int bytesPerUnit() {
    if (!name.endsWith("char")) {
      return 1;
    }
    String set = charset == null ? "utf8mb4" : charset;
    return set.matches("latin\\d|ascii|binary") ? 1 : set.matches("utf8(mb3)?") ? 3 : 4;
  }

  /** At least what a value takes in a row or a key. */
  int bytes() {
    if (name.endsWith("char") || name.endsWith("binary")) {
      return size * bytesPerUnit();
    }
    if (name.equals("decimal")) {
      return size / 2 + 2;
    }
    return isLarge() ? 12 : name.matches("(tiny|small|medium)?int|float|date|year|enum") ? 4 : 8;
  }
}
