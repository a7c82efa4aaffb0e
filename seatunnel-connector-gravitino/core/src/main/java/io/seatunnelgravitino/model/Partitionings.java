package io.seatunnelgravitino.model;

import io.seatunnelgravitino.error.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.expressions.Expression;
import org.apache.gravitino.rel.expressions.NamedReference;
import org.apache.gravitino.rel.expressions.literals.Literal;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.expressions.transforms.Transforms;

/**
 * Partition transforms as {@code partition_by} spells them: {@code day(ts)}, {@code bucket(16,
 * id)}.
 */
public final class Partitionings {
  private static final Pattern CALL =
      Pattern.compile("(?is)(identity|year|month|day|hour|bucket|truncate)s?\\s*\\((.+)\\)");
  private static final Pattern COUNT_FIRST =
      Pattern.compile("(?s)(?<count>\\d{1,9})\\s*,(?<column>.+)");
  private static final Pattern COUNT_LAST =
      Pattern.compile("(?s)(?<column>.+),\\s*(?<count>\\d{1,9})");

  private Partitionings() {}

  public static Transform parse(String text) {
    Matcher call = CALL.matcher(text.trim());
    if (!call.matches()) {
      return Transforms.identity(text);
    }
    String strategy = call.group(1).toLowerCase(Locale.ROOT);
    String arguments = call.group(2).trim();
    if (!strategy.equals("bucket") && !strategy.equals("truncate")) {
      return of(strategy, 0, new String[] {arguments});
    }
    for (Pattern form : Arrays.asList(COUNT_FIRST, COUNT_LAST)) {
      Matcher counted = form.matcher(arguments);
      if (counted.matches() && Integer.parseInt(counted.group("count")) > 0) {
        String[] field = {counted.group("column").trim()};
        return of(strategy, Integer.parseInt(counted.group("count")), field);
      }
    }
    throw new Refusal(text + " needs a positive number and a column: " + strategy + "(16, id).");
  }

  /** A strategy that we do not know keeps its name and field. */
  public static Transform of(String strategy, int count, String[] field) {
    switch (strategy) {
      case "identity":
        return Transforms.identity(field);
      case "year":
        return Transforms.year(field);
      case "month":
        return Transforms.month(field);
      case "day":
        return Transforms.day(field);
      case "hour":
        return Transforms.hour(field);
      case "bucket":
        return Transforms.bucket(count, field);
      case "truncate":
        return Transforms.truncate(count, field);
      default:
        return Transforms.apply(strategy, new Expression[] {NamedReference.field(field)});
    }
  }

  /** The number of buckets or the width; 0 for a transform that has none. */
  public static int count(Transform transform) {
    for (Expression argument : transform.arguments()) {
      if (argument instanceof Literal) {
        return Integer.parseInt(String.valueOf(((Literal<?>) argument).value()));
      }
    }
    return 0;
  }

  public static boolean isIdentity(Transform transform) {
    return transform.name().equalsIgnoreCase(Transforms.NAME_OF_IDENTITY);
  }

  /** The top-level columns that the transform reads. */
  public static List<String> columns(Transform transform) {
    return Arrays.stream(transform.references())
        .map(reference -> reference.fieldName()[0])
        .collect(Collectors.toList());
  }

  public static Transform renamed(Transform transform, UnaryOperator<String> rename) {
    String[] field = transform.references()[0].fieldName().clone();
    field[0] = rename.apply(field[0]);
    return of(transform.name(), count(transform), field);
  }

  public static String print(Transform transform) {
    String columns = String.join(", ", columns(transform));
    int count = count(transform);
    return isIdentity(transform)
        ? columns
        : transform.name() + "(" + (count > 0 ? count + ", " : "") + columns + ")";
  }
}
