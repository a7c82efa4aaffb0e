package io.seatunnelgravitino.provider.jdbc.mysql;

import io.seatunnelgravitino.convert.KnownDatabases;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.SizedName;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.Locale;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** A MySQL column type, as {@code information_schema} spells it, with its collation. */
final class MysqlType {
  private static final String LABEL = "'(?:[^'\\\\]|''|\\\\.)*+'";
  private static final String LABELS = "(?<!\\))\\(" + LABEL + "(?:," + LABEL + ")*+\\)";
  private static final SizedName.Syntax SYNTAX =
      new SizedName.Syntax(
          "(?i)[a-z]+",
          "(?is)(?:"
              + LABELS
              + ")?(?<unsigned> unsigned)?( zerofill)?"
              + "(?: CHARACTER SET (?<charset>\\w+)(?: COLLATE (?<collation>\\w+))?)?");

  final String name;

  /** The first number in brackets, or 0. */
  final int size;

  final @Nullable String charset;
  final @Nullable String collation;
  private final int scale;
  private final boolean hasScale;
  private final boolean unsigned;
  private final String typeName;

  private MysqlType(String typeName, SizedName parsed) {
    this.typeName = typeName;
    name = parsed.name().toLowerCase(Locale.ROOT);
    size = parsed.size();
    hasScale = parsed.hasScale();
    scale = parsed.scale();
    unsigned = parsed.part("unsigned") != null;
    charset = parsed.part("charset");
    collation = parsed.part("collation");
  }

  /** Empty for text that is anything more than a type. */
  static Optional<MysqlType> parse(String typeName) {
    return SYNTAX
        .parse(typeName)
        .filter(parsed -> parsed.isPlain() && parsed.isCompact())
        .map(parsed -> new MysqlType(typeName, parsed));
  }

  static MysqlType of(ColumnDefinition column) {
    return parse(column.typeLabel()).orElseGet(() -> parse("unknown").get());
  }

  /** The type name without character set and collation. */
  String bare() {
    return charset == null
        ? typeName
        : typeName.substring(0, typeName.toUpperCase(Locale.ROOT).lastIndexOf(" CHARACTER SET "));
  }

  Type type() {
    Type known = KnownDatabases.mysqlType(name, size, unsigned);
    if (known != null) {
      return known;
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
        || (isEnumOrSet() && typeName.contains("('"));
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
        || KnownDatabases.isMysqlBlob(name)
        || KnownDatabases.isMysqlSpatial(name)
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
