package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Refusal;

/** Makes sure that {@code where} is one condition, which cannot end the query that it goes into. */
final class WhereClause {
  private WhereClause() {}

  /**
   * @throws Refusal if it could
   */
  static String check(String condition, boolean backslashEscapes) {
    withoutStrings(condition, backslashEscapes);
    return "(" + condition + ")";
  }

  /** The condition with a space for each string constant. It refuses what {@link #check} does. */
  static String withoutStrings(String condition, boolean backslashEscapes) {
    StringBuilder code = new StringBuilder();
    int open = 0;
    for (int i = 0; i < condition.length(); i++) {
      char c = condition.charAt(i);
      if (c == '\'' || c == '"' || (c == '`' && backslashEscapes)) {
        int end = endOfQuoted(condition, i, backslashEscapes);
        boolean isString = c == '\'' || (c == '"' && backslashEscapes);
        code.append(isString ? " " : condition.substring(i, end + 1));
        i = end;
        continue;
      }
      code.append(c);
      if (c == '(' || c == ')') {
        open += c == '(' ? 1 : -1;
        if (open < 0) {
          break;
        }
      } else if (c == ';'
          || c == '$'
          || (c == '#' && backslashEscapes)
          || condition.startsWith("--", i)
          || condition.startsWith("/*", i)) {
        throw new Refusal(
            "it must be one condition, with no semicolon, comment or $ outside quotes.");
      } else if (c == '\\' || c == '`' || condition.regionMatches(true, i, "U&\"", 0, 3)) {
        throw new Refusal(
            "outside quotes it has a backslash, a backtick or U&, which could disguise a name.");
      }
    }
    if (open != 0 || condition.trim().isEmpty()) {
      throw new Refusal("it is empty, or its brackets do not pair up.");
    }
    return code.toString();
  }

  private static int endOfQuoted(String condition, int start, boolean backslashEscapes) {
    char quote = condition.charAt(start);
    for (int i = start + 1; i < condition.length(); i++) {
      char c = condition.charAt(i);
      if (c == quote) {
        return i;
      }
      if (c == '\\' && backslashEscapes && quote != '`') {
        i++;
      } else if (c == '\\' && !backslashEscapes && condition.startsWith("'", i + 1)) {
        // In PostgreSQL's E'...' strings this would go on, and in plain ones it would end.
        throw new Refusal(
            "a backslash before a quote is ambiguous. Write the quote twice, or use chr(92).");
      }
    }
    throw new Refusal("a quote is not closed.");
  }
}
