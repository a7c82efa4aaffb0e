package io.seatunnelgravitino.cli.spark;

import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks over Spark SQL one token at a time. */
final class SqlScanner {
  enum Kind {
    WORD,
    NUMBER,
    STRING,
    QUOTED_NAME,
    SYMBOL,
    END
  }

  /** A token with its quotes and escapes taken off, and where it stands. */
  record Token(Kind kind, String text, int start, int end) {}

  private static final Pattern NUMBER =
      Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?+(?![\\p{L}_])");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]++");
  private static final Pattern CODE_UNIT = Pattern.compile("u(\\p{XDigit}{4})");

  private final SchemaFile file;
  private final String sql;
  private final Matcher matcher;
  private Token current;

  SqlScanner(SchemaFile file, String sql) {
    this.file = file;
    this.sql = sql;
    this.matcher = WORD.matcher(sql);
    this.current = scan(0);
  }

  Token peek() {
    return current;
  }

  Token next() {
    Token token = current;
    current = scan(token.end());
    return token;
  }

  void backTo(Token token) {
    current = token;
  }

  /** Whether these keywords or symbols come next, in any letter case. */
  boolean at(String... words) {
    Token start = current;
    boolean found = accept(words);
    current = start;
    return found;
  }

  /** Passes these keywords or symbols if all of them come next. */
  boolean accept(String... words) {
    Token start = current;
    for (String word : words) {
      boolean bare = current.kind() == Kind.WORD || current.kind() == Kind.SYMBOL;
      if (!bare || !current.text().equalsIgnoreCase(word)) {
        current = start;
        return false;
      }
      next();
    }
    return true;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  String name() {
    // Double quotes make a name too, in Spark's ANSI mode.
    boolean doubleQuoted = current.kind() == Kind.STRING && sql.charAt(current.start()) == '"';
    if (current.kind() != Kind.WORD && current.kind() != Kind.QUOTED_NAME && !doubleQuoted) {
      throw expected("a name");
    }
    return next().text();
  }

  /** A string, or several in a row, which Spark joins. */
  String string() {
    if (current.kind() != Kind.STRING) {
      throw expected("a quoted string");
    }
    StringBuilder joined = new StringBuilder();
    while (current.kind() == Kind.STRING) {
      joined.append(next().text());
    }
    return joined.toString();
  }

  int integer(int min, int max, String what) {
    Integer value =
        current.kind() == Kind.NUMBER
            ? com.google.common.primitives.Ints.tryParse(current.text())
            : null;
    if (value == null || value < min || value > max) {
      throw expected(what + " from " + min + " to " + max);
    }
    next();
    return value;
  }

  /** Passes one token, or all up to the bracket that closes the one that comes next. */
  void skip() {
    int open = 0;
    do {
      if (current.kind() == Kind.END) {
        throw expected("')'");
      }
      open += at("(") ? 1 : at(")") ? -1 : 0;
      next();
    } while (open > 0);
  }

  String sourceFrom(Token first) {
    return sql.substring(first.start(), current.start()).strip();
  }

  BadInput expected(String what) {
    String found =
        current.kind() == Kind.END
            ? "the end of the file"
            : "'"
                + sql.substring(current.start(), Math.min(current.end(), current.start() + 40))
                + "'";
    return error(current, "expected " + what + ", found " + found);
  }

  BadInput error(Token token, String reason) {
    return file.atChar(sql, token.start(), reason);
  }

  private Token scan(int from) {
    int start = afterBlanks(from);
    if (start == sql.length()) {
      return new Token(Kind.END, "", start, start);
    }
    char first = sql.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      return quoted(start, first);
    }
    if (lookingAt(NUMBER, start)) {
      return new Token(Kind.NUMBER, matcher.group(), start, matcher.end());
    }
    if (lookingAt(WORD, start)) {
      return new Token(Kind.WORD, matcher.group(), start, matcher.end());
    }
    return new Token(Kind.SYMBOL, String.valueOf(first), start, start + 1);
  }

  private boolean lookingAt(Pattern pattern, int start) {
    return matcher.usePattern(pattern).region(start, sql.length()).lookingAt();
  }

  private int afterBlanks(int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
        at++;
      } else if (sql.startsWith("--", at)) {
        while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
          at++;
        }
      } else if (sql.startsWith("/*", at)) {
        int close = sql.indexOf("*/", at + 2);
        if (close < 0) {
          throw file.atChar(sql, at, "this comment is never closed");
        }
        at = close + 2;
      } else {
        break;
      }
    }
    return at;
  }

  private Token quoted(int start, char quote) {
    StringBuilder text = new StringBuilder();
    int at = start + 1;
    while (at < sql.length()) {
      char c = sql.charAt(at++);
      if (c == quote && (at == sql.length() || sql.charAt(at) != quote)) {
        return new Token(quote == '`' ? Kind.QUOTED_NAME : Kind.STRING, text.toString(), start, at);
      }
      if (c == '\\' && quote != '`' && at < sql.length()) {
        at = unescape(at, text);
      } else {
        text.append(c);
        at += c == quote ? 1 : 0;
      }
    }
    throw file.atChar(sql, start, "this " + quote + " is never closed");
  }

  private int unescape(int at, StringBuilder text) {
    if (lookingAt(CODE_UNIT, at)) {
      text.append((char) Integer.parseInt(matcher.group(1), 16));
      return matcher.end();
    }
    char c = sql.charAt(at);
    text.append(
        switch (c) {
          case '0' -> "\0";
          case 'b' -> "\b";
          case 'n' -> "\n";
          case 'r' -> "\r";
          case 't' -> "\t";
          case 'Z' -> "\032";
          case '%', '_' -> "\\" + c;
          default -> String.valueOf(c);
        });
    return at + 1;
  }
}
