package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A primitive type as Gravitino writes it, such as {@code decimal(10,2)}, taken apart. */
public record TypeName(String name, String arguments, boolean unsigned) {
  private static final Pattern FORM =
      Pattern.compile("([a-z_]+)(\\(\\d+(?:,\\d+)?\\))?( unsigned)?");
  private static final Set<String> NUMERIC =
      Set.of("byte", "short", "integer", "long", "float", "double", "decimal");

  /** For a list, map, struct or external type the name is that word. */
  public static TypeName of(JsonNode type) {
    String text = (type.isObject() ? type.path("type") : type).asText().toLowerCase(Locale.ROOT);
    Matcher parts = FORM.matcher(text.replaceAll("\\s*([(),])\\s*", "$1"));
    return parts.matches()
        ? new TypeName(parts.group(1), Objects.toString(parts.group(2), ""), parts.group(3) != null)
        : new TypeName(text, "", false);
  }

  /** Gravitino's decimal, with the limits that make wider columns unloadable. */
  static String decimal(int precision, int scale) {
    Rejection.check(
        precision >= 1 && precision <= 38,
        "Decimal precision must be in range[1, 38]: precision: " + precision);
    Rejection.check(
        scale >= 0 && scale <= precision,
        "Decimal scale must be in range [0, precision (%d)]: scala: %d"
            .formatted(precision, scale));
    return "decimal(" + precision + "," + scale + ")";
  }

  static JsonNode external(String catalogString) {
    return Json.object().put("type", "external").put("catalogString", catalogString);
  }

  boolean isNumeric() {
    return NUMERIC.contains(name);
  }

  boolean canAutoIncrement() {
    return name.equals("integer") || name.equals("long");
  }

  boolean isOversizedDecimal() {
    return name.equals("decimal")
        && arguments.contains(",")
        && Integer.parseInt(arguments.substring(1, arguments.indexOf(','))) > 38;
  }

  @Override
  public String toString() {
    return name + arguments + (unsigned ? " unsigned" : "");
  }
}
