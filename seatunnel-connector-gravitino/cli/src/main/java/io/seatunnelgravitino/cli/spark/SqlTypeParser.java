package io.seatunnelgravitino.cli.spark;

import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.StatedTypes;
import io.seatunnelgravitino.cli.spark.SqlScanner.Kind;
import io.seatunnelgravitino.cli.spark.SqlScanner.Token;
import io.seatunnelgravitino.error.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** Reads a type in Spark's spellings and in those that Sail adds to them. */
final class SqlTypeParser {
  private static final Map<String, Type> PLAIN = new TreeMap<>();
  private static final Map<String, Type> UNSIGNED = new TreeMap<>();
  private static final List<String> YEAR_MONTH = List.of("YEAR", "MONTH");
  private static final List<String> DAY_TIME = List.of("DAY", "HOUR", "MINUTE", "SECOND");
  private static final List<String> WITH_PARAMETERS =
      List.of("ARRAY", "MAP", "STRUCT", "DECIMAL", "CHAR", "VARCHAR", "TIMESTAMP", "INTERVAL");

  static {
    spell(PLAIN, Types.NullType.get(), "NULL", "VOID");
    spell(PLAIN, Types.BooleanType.get(), "BOOLEAN", "BOOL");
    // The number counts bits, where PostgreSQL's INT8 counts bytes.
    spell(PLAIN, Types.ByteType.get(), "BYTE", "TINYINT", "INT8");
    spell(PLAIN, Types.ShortType.get(), "SHORT", "SMALLINT", "INT16");
    spell(PLAIN, Types.IntegerType.get(), "INTEGER", "INT", "INT32");
    spell(PLAIN, Types.LongType.get(), "LONG", "BIGINT", "INT64");
    spell(PLAIN, Types.ByteType.unsigned(), "UINT8");
    spell(PLAIN, Types.ShortType.unsigned(), "UINT16");
    spell(PLAIN, Types.IntegerType.unsigned(), "UINT32");
    spell(PLAIN, Types.LongType.unsigned(), "UINT64");
    spell(PLAIN, Types.FloatType.get(), "FLOAT", "REAL", "FLOAT32");
    spell(PLAIN, Types.DoubleType.get(), "DOUBLE", "FLOAT64");
    spell(PLAIN, Types.DateType.get(), "DATE", "DATE32", "DATE64");
    spell(PLAIN, Types.StringType.get(), "STRING", "TEXT");
    spell(PLAIN, Types.BinaryType.get(), "BINARY", "BYTEA");
    spell(UNSIGNED, Types.ByteType.unsigned(), "BYTE", "TINYINT");
    spell(UNSIGNED, Types.ShortType.unsigned(), "SHORT", "SMALLINT");
    spell(UNSIGNED, Types.IntegerType.unsigned(), "INTEGER", "INT");
    spell(UNSIGNED, Types.LongType.unsigned(), "LONG", "BIGINT");
  }

  private final SqlScanner sql;
  private int fields;

  SqlTypeParser(SqlScanner sql) {
    this.sql = sql;
  }

  private static void spell(Map<String, Type> spellings, Type type, String... names) {
    for (String name : names) {
      spellings.put(name, type);
    }
  }

  /** The place of the field that comes next; past a limit, an error at its line and column. */
  Place enter(Place parent, String name) {
    if (parent.path().depth() >= Place.MAX_DEPTH || ++fields > Place.MAX_FIELDS) {
      throw sql.error(sql.peek(), fields > Place.MAX_FIELDS ? Place.TOO_WIDE : Place.TOO_DEEP);
    }
    return parent.child(name);
  }

  Type type(Place place) {
    if (sql.peek().kind() != Kind.WORD) {
      throw sql.expected("a type");
    }
    Token token = sql.next();
    String word = token.text().toUpperCase(Locale.ROOT);
    return switch (word) {
      case "UNSIGNED" -> unsigned();
      case "DECIMAL", "DEC", "NUMERIC" -> decimal(place);
      case "CHAR", "CHARACTER" -> Types.FixedCharType.of(length());
      case "VARCHAR" -> Types.VarCharType.of(length());
      case "TIMESTAMP" -> timestamp();
      case "TIMESTAMP_LTZ" -> Types.TimestampType.withTimeZone(precision());
      case "TIMESTAMP_NTZ" -> Types.TimestampType.withoutTimeZone(precision());
      case "INTERVAL" -> interval(place);
      case "ARRAY" -> array(place);
      case "MAP" -> map(place);
      case "STRUCT" -> Fields.struct(structFields(place), place);
      default -> plain(word, token);
    };
  }

  private Type plain(String word, Token token) {
    Type type = PLAIN.get(word);
    if (type == null) {
      String shown = org.apache.commons.lang3.StringUtils.abbreviate(token.text(), 40);
      List<String> known =
          Stream.concat(WITH_PARAMETERS.stream(), PLAIN.keySet().stream()).toList();
      throw sql.error(
          token, shown + " is not a Spark SQL type." + Suggestions.didYouMean(shown, known));
    }
    return type;
  }

  private Type unsigned() {
    for (Map.Entry<String, Type> spelling : UNSIGNED.entrySet()) {
      if (sql.accept(spelling.getKey())) {
        return spelling.getValue();
      }
    }
    throw sql.expected("an integer type");
  }

  private Type decimal(Place place) {
    int precision = 10;
    int scale = 0;
    if (sql.accept("(")) {
      precision = sql.integer(1, StatedTypes.MAX_DECIMAL_DIGITS, "a precision");
      if (sql.accept(",")) {
        scale = sql.integer(0, precision, "a scale");
      }
      sql.expect(")");
    }
    return StatedTypes.decimal(precision, scale, place);
  }

  private int length() {
    sql.expect("(");
    int length = sql.integer(1, Integer.MAX_VALUE, "a length");
    sql.expect(")");
    return length;
  }

  private Type timestamp() {
    int precision = precision();
    boolean zoneless = sql.accept("WITHOUT");
    if (zoneless || sql.accept("WITH", "LOCAL") || sql.accept("WITH")) {
      sql.expect("TIME");
      sql.expect("ZONE");
    }
    return StatedTypes.timestamp(!zoneless, precision);
  }

  private int precision() {
    if (!sql.accept("(")) {
      return 6;
    }
    if (!List.of("0", "3", "6", "9").contains(sql.peek().text())) {
      throw sql.expected("a precision of 0, 3, 6 or 9");
    }
    int precision = sql.integer(0, 9, "a precision");
    sql.expect(")");
    return precision;
  }

  private Type interval(Place place) {
    if (intervalUnits(YEAR_MONTH)) {
      return Types.IntervalYearType.get();
    }
    if (intervalUnits(DAY_TIME)) {
      return Types.IntervalDayType.get();
    }
    place.note("Gravitino has no interval of both months and days, so it is an external type");
    return Types.ExternalType.of("interval");
  }

  private boolean intervalUnits(List<String> units) {
    for (int first = 0; first < units.size(); first++) {
      if (sql.accept(units.get(first))) {
        List<String> smaller = units.subList(first + 1, units.size());
        if (sql.accept("TO") && smaller.stream().noneMatch(sql::accept)) {
          throw sql.expected("a unit that may follow " + units.get(first));
        }
        return true;
      }
    }
    return false;
  }

  private Type array(Place place) {
    sql.expect("<");
    Type element = type(enter(place, Fields.ELEMENT));
    sql.expect(">");
    return Types.ListType.nullable(element);
  }

  private Type map(Place place) {
    sql.expect("<");
    Type key = type(enter(place, Fields.KEY));
    sql.expect(",");
    Type value = type(enter(place, Fields.VALUE));
    sql.expect(">");
    return Types.MapType.valueNullable(key, value);
  }

  /** What follows the word STRUCT. */
  List<Field> structFields(Place place) {
    List<Field> members = new ArrayList<>();
    sql.expect("<");
    while (!sql.accept(">")) {
      if (!members.isEmpty() && !sql.accept(",")) {
        throw sql.expected("',' or '>'");
      }
      String name = sql.name();
      sql.accept(":");
      Type type = type(enter(place, name));
      boolean nullable = !sql.accept("NOT", "NULL");
      members.add(Field.of(name, type, nullable, sql.accept("COMMENT") ? sql.string() : null));
    }
    return members;
  }
}
