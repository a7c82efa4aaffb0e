package io.seatunnelgravitino.model;

import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.gravitino.rel.Column;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.FunctionExpression;
import org.apache.gravitino.rel.expressions.UnparsedExpression;
import org.apache.gravitino.rel.expressions.literals.Literal;
import org.apache.gravitino.rel.expressions.literals.Literals;
import org.apache.gravitino.rel.types.Types;

/**
 * Column defaults. A literal holds its value as unescaped text; a function has no arguments; all
 * else is an unparsed expression, which is never sent anywhere.
 */
public final class Defaults {
  private static final Pattern NOW =
      Pattern.compile(
          "(?i)(current_timestamp|localtimestamp|now|transaction_timestamp)(\\(\\d?\\))?");

  private Defaults() {}

  public static Expression literal(String text) {
    return Literals.of(text, Types.StringType.get());
  }

  public static Optional<String> literalText(Expression value) {
    return value instanceof Literal && !isNull(value)
        ? Optional.of(String.valueOf(((Literal<?>) value).value()))
        : Optional.empty();
  }

  public static boolean isNull(Expression value) {
    return value instanceof Literal
        && (((Literal<?>) value).value() == null
            || ((Literal<?>) value).dataType() instanceof Types.NullType);
  }

  /** A default given as SQL: the current timestamp in any of its spellings, or unparsed. */
  public static Expression fromSql(String sql) {
    return NOW.matcher(sql).matches()
        ? Column.DEFAULT_VALUE_OF_CURRENT_TIMESTAMP
        : UnparsedExpression.of(sql);
  }

  public static boolean isNow(Expression value) {
    return !(value instanceof Literal) && NOW.matcher(describe(value)).matches();
  }

  public static String describe(Expression value) {
    if (value instanceof FunctionExpression) {
      return ((FunctionExpression) value).functionName() + "()";
    }
    if (value instanceof UnparsedExpression) {
      return ((UnparsedExpression) value).unparsedExpression();
    }
    return literalText(value).map(text -> "'" + text + "'").orElse("none");
  }
}
