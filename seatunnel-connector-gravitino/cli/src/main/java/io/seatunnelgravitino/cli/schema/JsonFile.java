package io.seatunnelgravitino.cli.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** Reads JSON as a stream, within limits, and turns Jackson's errors into one line. */
public final class JsonFile {
  // One level of a struct takes three of JSON: the type, its list of fields and the field.
  private static final int MAX_JSON_DEPTH = 3 * Place.MAX_DEPTH + 8;
  private static final long MAX_DOCUMENT_BYTES = 256L << 20;
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_JSON_DEPTH).build())
              .build());

  /** What to do with the tokens. */
  public interface Reading<T> {
    T from(JsonParser parser) throws IOException;
  }

  private JsonFile() {}

  public static <T> T read(SchemaFile file, Reading<T> reading) throws IOException {
    try (InputStream stored = file.bytes().openStream();
        // Iceberg names compressed metadata *.gz.metadata.json.
        InputStream plain =
            file.name().matches("(?s).*\\.gz(\\.metadata\\.json)?")
                ? new GZIPInputStream(stored)
                : stored;
        JsonParser parser = MAPPER.createParser(plain)) {
      try {
        return reading.from(parser);
      } catch (StreamConstraintsException e) {
        boolean deep = parser.getParsingContext().getNestingDepth() >= MAX_JSON_DEPTH;
        throw at(file, parser.currentLocation(), deep ? Place.TOO_DEEP : reasonOf(e));
      } catch (JsonProcessingException e) {
        throw at(file, parser.currentLocation(), reasonOf(e));
      }
    }
  }

  /** The wanted members of the file's one object. The others, however large, take no memory. */
  public static ObjectNode members(SchemaFile file, Set<String> wanted) throws IOException {
    return read(
        file,
        parser -> {
          if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw at(file, parser.currentTokenLocation(), "expected a JSON object");
          }
          ObjectNode members = MAPPER.createObjectNode();
          while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            if (wanted.contains(name)) {
              members.set(name, MAPPER.readTree(new Bounded(file, parser)));
            } else {
              parser.skipChildren();
            }
            if (offset(parser) > MAX_DOCUMENT_BYTES) {
              throw at(file, parser.currentLocation(), "the file is larger than 256 MB");
            }
          }
          if (parser.nextToken() != null) {
            throw at(
                file,
                parser.currentTokenLocation(),
                "a second JSON value; for a sample of records pass --format jsonl");
          }
          return members;
        });
  }

  public static BadInput at(SchemaFile file, JsonLocation location, String reason) {
    return file.atLine(location.getLineNr(), location.getColumnNr(), reason);
  }

  private static String reasonOf(JsonProcessingException e) {
    // What follows speaks of Jackson's settings.
    return e.getOriginalMessage()
        .replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*|: enable `.*", "")
        .replaceFirst(", from `[^`]*`", "");
  }

  private static long offset(JsonParser parser) {
    JsonLocation location = parser.currentLocation();
    return Math.max(location.getByteOffset(), location.getCharOffset());
  }

  /** Stops a tree from growing past the size of a schema. */
  private static final class Bounded extends com.fasterxml.jackson.core.util.JsonParserDelegate {
    private final SchemaFile file;
    private final long end;

    Bounded(SchemaFile file, JsonParser parser) {
      super(parser);
      this.file = file;
      this.end = offset(parser) + SchemaFile.MAX_SCHEMA_BYTES;
    }

    @Override
    public JsonToken nextToken() throws IOException {
      if (offset(this) > end) {
        throw at(file, currentLocation(), SchemaFile.TOO_LARGE);
      }
      return super.nextToken();
    }
  }
}
