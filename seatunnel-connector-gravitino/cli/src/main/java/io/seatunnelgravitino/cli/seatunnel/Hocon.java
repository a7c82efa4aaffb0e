package io.seatunnelgravitino.cli.seatunnel;

import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.shade.com.typesafe.config.Config;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigException;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigParseOptions;

/** Parses HOCON with SeaTunnel's own parser, within limits, and with errors of one line. */
public final class Hocon {
  // A job's blocks, the schema block and its columns come before the levels of a type.
  private static final int MAX_BRACKETS = Place.MAX_DEPTH + 8;

  // The parser takes hundreds of bytes for a token. This many spell the most columns allowed.
  private static final int MAX_TOKENS = 30 * Place.MAX_FIELDS;

  // The parser copies a block for each path that leads into it, which takes quadratic time.
  private static final int MAX_PATH_STEPS = 2_000;

  private Hocon() {}

  /** Parses a file that stands alone: nothing that it would include is fetched. */
  static Config parseAlone(SchemaFile file) throws IOException {
    String text = checkedText(file);
    Matcher include =
        Pattern.compile("(?m)(?:^|[{,])[ \\t]*+include\\s++(?:\"|[a-z]++\\()").matcher(text);
    if (include.find()) {
      throw file.atChar(text, include.start(), "a schema file cannot include another");
    }
    return located(
        file,
        () ->
            ConfigFactory.parseString(text, ConfigParseOptions.defaults().setAllowMissing(false)));
  }

  /** Parses a job file as the engine does, with its includes. */
  public static Config parseJob(Path path) throws IOException {
    SchemaFile file = SchemaFile.open(path);
    String text = checkedText(file);
    return located(
        file,
        () ->
            Files.isRegularFile(path)
                ? ConfigFactory.parseFile(path.toFile())
                : ConfigFactory.parseString(text));
  }

  /** Runs a step on a parsed file, and gives its errors their line. */
  public static <T> T located(Object file, Supplier<T> step) {
    try {
      return step.get();
    } catch (ConfigException e) {
      String origin = e.origin() == null ? "" : e.origin().description() + ": ";
      int line = e.origin() == null ? -1 : e.origin().lineNumber();
      // The parser quotes the text that it stumbled on, which may be part of a password.
      String reason =
          String.valueOf(e.getMessage())
              .replace(origin, "")
              .replaceFirst("(?s) \\((if you|JSON does not|Reserved).*", "")
              .replaceAll("'[^' ][^']+'", "'...'");
      throw new BadInput(line < 0 ? file : file + ":" + line, reason);
    }
  }

  /** SeaTunnel's parsers recurse without a limit, on blocks, on paths and within type names. */
  private static String checkedText(SchemaFile file) throws IOException {
    String text = file.text();
    int blocks = 0;
    int onLine = 0;
    int tokens = 0;
    int pathSteps = 0;
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (!quoted && startsToken(text, at) && ++tokens > MAX_TOKENS) {
        throw file.atChar(text, at, "more than " + MAX_TOKENS + " words, signs and lines");
      }
      if (!quoted && text.startsWith("->", at) && ++pathSteps > MAX_PATH_STEPS) {
        throw file.atChar(text, at, "more than " + MAX_PATH_STEPS + " uses of ->; write blocks");
      }
      if (c == '\n') {
        quoted = false;
        onLine = 0;
      } else if (quoted && c == '\\') {
        at++;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (quoted || c == '<' || c == '>') {
        onLine += text.startsWith("->", at - 1) && !quoted ? 1 : step(c, "{[<", ">]}");
        onLine = Math.max(0, onLine);
      } else {
        blocks = Math.max(0, blocks + step(c, "{[", "]}"));
      }
      if (blocks + onLine > MAX_BRACKETS) {
        throw file.atChar(text, at, Place.TOO_DEEP);
      }
    }
    return text;
  }

  private static boolean startsToken(String text, int at) {
    char c = text.charAt(at);
    return Character.isLetterOrDigit(c)
        ? at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1))
        : c != ' ';
  }

  private static int step(char c, String opening, String closing) {
    return opening.indexOf(c) >= 0 ? 1 : closing.indexOf(c) >= 0 ? -1 : 0;
  }
}
