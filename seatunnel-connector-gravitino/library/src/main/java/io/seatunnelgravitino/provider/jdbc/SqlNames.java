package io.seatunnelgravitino.provider.jdbc;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The words and quoted names in a piece of SQL. It parses nothing, so it may take a column's name
 * for a table's or a function's, but misses none that is one.
 */
final class SqlNames {
  private static final Pattern QUOTED = name("\"(?:[^\"]|\"\")*+\"|`(?:[^`]|``)*+`");

  /** Both databases take every character outside ASCII for a letter. */
  private static final Pattern WORD = name("[\\w$[^\\p{ASCII}]]++");

  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile("(?s)--[^\n]*+|/\\*.*?\\*/|('[^']*+')");

  private final String sql;
  private final Set<String> written = new HashSet<>();
  private final Set<String> folded = new HashSet<>();
  private final Set<String> called = new HashSet<>();

  /** Words count inside quotes too, as a quote in a function's strings may be unpaired. */
  SqlNames(String sql) {
    this.sql = sql;
    add(QUOTED.matcher(sql));
    add(WORD.matcher(sql));
  }

  static SqlNames ofFunction(String definition) {
    SqlNames names = new SqlNames(COMMENT_OR_STRING.matcher(definition).replaceAll(" $1"));
    // A MySQL procedure is called without brackets too.
    if (names.has("call")) {
      names.called.addAll(names.folded);
    }
    return names;
  }

  /**
   * A name is called if it follows a dot, as PostgreSQL reads {@code row.f} as {@code f(row)}, or
   * comes before a bracket. MySQL passes over a broken number, such as {@code 1.e}, between them.
   */
  private static Pattern name(String token) {
    return Pattern.compile(
        "(?<dot>\\.\\s*+)?(?<name>" + token + ")(?=(?<bracket>\\s*+(?:\\(|\\.?\\d))?)");
  }

  private void add(Matcher found) {
    while (found.find()) {
      String name = unquote(found.group("name"));
      written.add(name);
      folded.add(fold(name));
      if (found.group("dot") != null || found.group("bracket") != null) {
        called.add(fold(name));
      }
    }
  }

  private static String unquote(String token) {
    String quote = token.substring(0, 1);
    return "\"`".contains(quote)
        ? token.substring(1, token.length() - 1).replace(quote + quote, quote)
        : token;
  }

  /** As loosely as either database compares names: MySQL ignores accents in those of functions. */
  private static String fold(String name) {
    return StringUtils.stripAccents(name).replace('ß', 's').toUpperCase(Locale.ROOT);
  }

  Set<String> asWritten() {
    return written;
  }

  boolean has(String name) {
    return folded.contains(fold(name));
  }

  /** Whether it may call a function, or use an operator, of this name. */
  boolean mayCall(String name) {
    return WORD.matcher(name).find() ? called.contains(fold(name)) : sql.contains(name);
  }

  boolean mayReadTables() {
    return hasKeyword("TABLE")
        || (hasKeyword("FROM") && (hasKeyword("SELECT") || hasKeyword("PERFORM")));
  }

  /** A number may run into a keyword without a space. */
  private boolean hasKeyword(String keyword) {
    return folded.stream()
        .anyMatch(
            word -> word.equals(keyword) || (word.endsWith(keyword) && word.matches("E?\\d.*")));
  }
}
