package io.seatunnelgravitino.cli.spark;

import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.Shown;
import io.seatunnelgravitino.cli.spark.SqlScanner.Kind;
import io.seatunnelgravitino.cli.spark.SqlScanner.Token;
import io.seatunnelgravitino.convert.value.TextParser;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.TypeKinds;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.jspecify.annotations.Nullable;

/** DEFAULT clauses. Constants and the current time are carried; other expressions are not. */
final class SqlDefaults {
  private SqlDefaults() {}

  /** Reads what follows DEFAULT. {@code skipRest} passes whatever is left of the expression. */
  static @Nullable Expression read(SqlScanner sql, Type type, Place place, Runnable skipRest) {
    Token first = sql.peek();
    String constant = constant(sql);
    Token afterConstant = sql.peek();
    skipRest.run();
    if (sql.peek().equals(first)) {
      throw sql.expected("a default value");
    }
    if (constant != null && sql.peek().equals(afterConstant) && isValueOf(type, constant)) {
      return Defaults.literal(constant);
    }
    String source = sql.sourceFrom(first);
    if (Defaults.isNow(Defaults.fromSql(source))) {
      return Defaults.fromSql(source);
    }
    if (!source.equalsIgnoreCase("NULL")) {
      place.note("its default " + StringUtils.abbreviate(source, 80) + " is not carried");
    }
    return null;
  }

  private static @Nullable String constant(SqlScanner sql) {
    List.of("DATE", "TIMESTAMP", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ").forEach(sql::accept);
    if (sql.peek().kind() == Kind.STRING) {
      return sql.string();
    }
    if (sql.at("TRUE") || sql.at("FALSE")) {
      return sql.next().text().toLowerCase(Locale.ROOT);
    }
    String sign = sql.accept("-") ? "-" : "";
    return sql.peek().kind() == Kind.NUMBER ? sign + sql.next().text() : null;
  }

  private static boolean isValueOf(Type type, String text) {
    try {
      return TextParser.of(type).apply(text) != null;
    } catch (Refusal notOfItsType) {
      return false;
    }
  }

  /** The clause with its leading space, or nothing where Spark could not say it exactly. */
  static String clause(ColumnDefinition column) {
    Type type = column.dataType();
    if (Defaults.isNow(column.defaultValue()) && type instanceof Types.TimestampType) {
      return " DEFAULT current_timestamp()";
    }
    String text = Defaults.literalText(column.defaultValue()).orElse(null);
    if (text == null || !isValueOf(type, text)) {
      return "";
    }
    if (TypeKinds.isCharacters(type) || type instanceof Types.ExternalType) {
      return " DEFAULT " + SqlWriter.string(text);
    }
    if (type instanceof Types.DateType) {
      return " DEFAULT DATE " + SqlWriter.string(text);
    }
    String shown = String.valueOf(Shown.defaultOf(column));
    return shown.matches("true|false|-?\\d+(\\.\\d+)?") ? " DEFAULT " + shown : "";
  }
}
