package io.seatunnelgravitino.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.seatunnelgravitino.cli.arrow.ArrowFormat;
import io.seatunnelgravitino.cli.iceberg.OrcFormat;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.JsonFile;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a file's format from marks that only one format has. It does not guess. */
final class FormatDetection {
  private static final int HEAD_BYTES = 64 << 10;
  private static final String BLANKS = "(?:[\\s\uFEFF]++|(?:--|#|//)[^\\r\\n]*+)*+";
  private static final Pattern JSON = Pattern.compile("[\\s\uFEFF]*+\\{");
  private static final Pattern SQL = Pattern.compile("(?i)" + BLANKS + "CREATE\\s");
  private static final Pattern HOCON =
      Pattern.compile(BLANKS + "(?:schema|env|source)\\s*+[=:]?\\s*+\\{");

  private FormatDetection() {}

  static Format detect(SchemaFile file) throws IOException {
    String name = file.name().toLowerCase(Locale.ROOT);
    String head = new String(file.bytes().slice(0, HEAD_BYTES).read(), UTF_8);
    if (head.isEmpty()) {
      throw new BadInput(file, "the file is empty");
    }
    if (name.matches("(?s).*\\.(jsonl|ndjson)(\\.gz)?")) {
      return Format.JSONL;
    }
    if (name.endsWith(".sql") || name.endsWith(".ddl") || SQL.matcher(head).lookingAt()) {
      return Format.SPARK_SQL;
    }
    if (name.endsWith(".orc") || OrcFormat.recognizes(file)) {
      return Format.ORC;
    }
    if (name.matches("(?s).*\\.(arrows?|feather)") || ArrowFormat.recognizes(file)) {
      return Format.ARROW;
    }
    if (name.endsWith(".conf") || name.endsWith(".hocon") || HOCON.matcher(head).lookingAt()) {
      return Format.SEATUNNEL;
    }
    boolean json = name.matches("(?s).*\\.json(\\.gz)?") || JSON.matcher(head).lookingAt();
    Optional<Format> format =
        json ? JsonFile.read(file, FormatDetection::byMembers) : Optional.empty();
    return format.orElseThrow(
        () ->
            new BadInput(
                file,
                "its format is not evident; name it with --format " + List.of(Format.values())));
  }

  private static Optional<Format> byMembers(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return Optional.empty();
    }
    Format format = null;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      JsonToken value = parser.nextToken();
      if (name.equals("format-version")
          || name.equals("type") && parser.getText().equals("struct")) {
        return Optional.of(Format.ICEBERG);
      }
      if (name.equals("columns") || name.equals("table") && value == JsonToken.START_OBJECT) {
        format = Format.GRAVITINO;
      }
      parser.skipChildren();
    }
    return Optional.ofNullable(format);
  }
}
