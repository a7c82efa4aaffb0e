package io.seatunnelgravitino.model;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three parts of {@code catalog.schema.name} as typed. Backticks quote a whole part. */
final class IdParts {
  private static final String PART = "(`(?:[^`]|``)++`|[^.`]++)";
  private static final Pattern ID = Pattern.compile(PART + "\\." + PART + "\\." + PART);

  private final String[] typed;

  IdParts(String text) {
    Matcher matcher = ID.matcher(text.trim());
    if (!matcher.matches()) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION,
          "'"
              + text
              + "' is not an id. Write catalog.schema.table, with backticks around a part that"
              + " holds a dot or a star.");
    }
    typed = new String[] {matcher.group(1), matcher.group(2), matcher.group(3)};
  }

  boolean isQuoted(int part) {
    return typed[part].startsWith("`");
  }

  String get(int part) {
    String text = typed[part];
    return isQuoted(part) ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  static String quoteIfNeeded(String part) {
    boolean plain = !part.contains(".") && !part.contains("*") && !part.contains("`");
    return plain ? part : "`" + part.replace("`", "``") + "`";
  }
}
