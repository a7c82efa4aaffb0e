package io.seatunnelgravitino.provider.jdbc.postgresql;

import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.SizedName;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types, spelled as its {@code format_type} spells them, and Gravitino's for them. */
final class PostgresTypes {
  private static final SizedName.Syntax SYNTAX =
      new SizedName.Syntax("[a-z0-9_ ]+?", "(?<zone> with(?:out)? time zone)?");

  /** Built-in types that have no Gravitino type and read back what they print. */
  private static final Pattern OTHER_BUILT_IN =
      Pattern.compile(
          "jsonb?|jsonpath|xml|inet|cidr|macaddr8?|point|line|lseg|box|path|polygon|circle"
              + "|tsvector|tsquery|(int4|int8|num|ts|tstz|date)range|pg_lsn|oid|name|\"char\"|bpchar"
              + "|(bit|bit varying|varbit)(\\(\\d{1,8}\\))?|timetz|time(\\(\\d\\))? with time zone"
              + "|interval( (year|month|day|hour|minute|second)( to (month|hour|minute|second))?)?(\\(\\d\\))?");

  private PostgresTypes() {}

  static boolean isArray(String typeName) {
    return typeName.endsWith("[]");
  }

  static String elementOf(String typeName) {
    return isArray(typeName) ? typeName.substring(0, typeName.length() - 2) : typeName;
  }

  /** Whether every PostgreSQL has the type, and the text is nothing but its name. */
  static boolean isBuiltIn(String typeName) {
    String element = elementOf(typeName);
    return known(element, 2) != null || OTHER_BUILT_IN.matcher(element).matches();
  }

  static Type typeOf(String typeName, int moneyScale) {
    if (isArray(typeName)) {
      // Money is read through a cast, which its elements do not get.
      return Types.ListType.nullable(
          typeName.equals("money[]")
              ? Types.ExternalType.of("money")
              : typeOf(elementOf(typeName), moneyScale));
    }
    Type known = known(typeName, moneyScale);
    return known != null ? known : Types.ExternalType.of(typeName);
  }

  private static @Nullable Type known(String typeName, int moneyScale) {
    SizedName type = SYNTAX.parse(typeName).filter(SizedName::isCompact).orElse(null);
    if (type == null) {
      return null;
    }
    int size = type.size();
    int fraction =
        type.hasSize() ? Math.min(size, Capacity.USUAL_FRACTION) : Capacity.USUAL_FRACTION;
    boolean zoned = " with time zone".equals(type.part("zone"));
    switch (type.name()) {
      case "boolean":
        return Types.BooleanType.get();
      case "smallint":
        return Types.ShortType.get();
      case "integer":
        return Types.IntegerType.get();
      case "bigint":
        return Types.LongType.get();
      case "real":
        return Types.FloatType.get();
      case "double precision":
        return Types.DoubleType.get();
      case "numeric":
        return size < 1 ? TypeKinds.UNBOUNDED_DECIMAL : TypeKinds.decimal(size, type.scale());
      case "money":
        return Types.DecimalType.of(19, moneyScale);
      case "text":
        return Types.StringType.get();
      case "character varying":
        return size < 1 ? Types.StringType.get() : Types.VarCharType.of(size);
      case "character":
        return Types.FixedCharType.of(Math.max(size, 1));
      case "uuid":
        return Types.UUIDType.get();
      case "bytea":
        return Types.BinaryType.get();
      case "date":
        return Types.DateType.get();
      case "time":
        return zoned ? null : Types.TimeType.of(fraction);
      case "timestamp":
        return zoned
            ? Types.TimestampType.withTimeZone(fraction)
            : Types.TimestampType.withoutTimeZone(fraction);
      default:
        return null;
    }
  }

  /** The native type that holds a primitive. Times must state their fraction. */
  static String typeNameOf(Type gravitinoType) {
    Type type = TypeKinds.signed(gravitinoType);
    if (type.equals(TypeKinds.UNBOUNDED_DECIMAL)
        || (TypeKinds.isDecimal(type) && !(type instanceof Types.DecimalType))) {
      return "numeric";
    }
    int length = TypeKinds.length(type);
    boolean bounded = length > 0 && length <= 10_485_760;
    switch (type.name()) {
      case BOOLEAN:
      case INTEGER:
      case DATE:
      case UUID:
        return type.simpleString();
      case BYTE:
      case SHORT:
        return "smallint";
      case LONG:
        return "bigint";
      case FLOAT:
        return "real";
      case DOUBLE:
        return "double precision";
      case DECIMAL:
        return "numeric(" + TypeKinds.precision(type) + "," + TypeKinds.scale(type) + ")";
      case VARCHAR:
        return bounded ? "character varying(" + length + ")" : "text";
      case FIXEDCHAR:
        return bounded ? "character(" + length + ")" : "text";
      case FIXED:
      case BINARY:
        return "bytea";
      case TIME:
      case TIMESTAMP:
        return (type instanceof Types.TimeType ? "time(" : "timestamp(")
            + TypeKinds.fraction(type, Capacity.USUAL_FRACTION)
            + (TypeKinds.isInstant(type) ? ") with time zone" : ") without time zone");
      default:
        return "text";
    }
  }
}
