package io.seatunnelgravitino.cli.jsonl;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.Fields;
import io.seatunnelgravitino.cli.schema.JsonFile;
import io.seatunnelgravitino.cli.schema.Place;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.cli.schema.SchemaFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Set;

/**
 * Infers a schema from every record of a JSON Lines sample, in memory that its rows do not grow.
 */
public final class JsonSample {
  private final SchemaFile file;
  private final JsonParser parser;
  private int fields;

  private JsonSample(SchemaFile file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  public static SchemaDocument read(SchemaFile file, Place root) throws IOException {
    SeenValues records = JsonFile.read(file, parser -> new JsonSample(file, parser).records());
    if (records.members().isEmpty()) {
      throw root.malformed("the sample holds no record with a field");
    }
    // No sample can show that a field is always there.
    return new SchemaDocument(Fields.table(file.tableName(), records.fields(root)), Set.of());
  }

  private SeenValues records() throws IOException {
    SeenValues records = new SeenValues();
    while (parser.nextToken() != null) {
      // Many tools save their records as one array.
      if (parser.currentToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          record(records);
        }
      } else {
        record(records);
      }
    }
    return records;
  }

  private void record(SeenValues records) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw error("a record must be a JSON object");
    }
    value(records, 0);
  }

  private void value(SeenValues seen, int depth) throws IOException {
    if (depth > Place.MAX_DEPTH) {
      throw error(Place.TOO_DEEP);
    }
    int line = parser.currentTokenLocation().getLineNr();
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        seen.add(SeenValues.Kind.OBJECT, line);
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          SeenValues member = seen.members().computeIfAbsent(parser.currentName(), n -> newField());
          parser.nextToken();
          value(member, depth + 1);
        }
      }
      case START_ARRAY -> {
        seen.add(SeenValues.Kind.ARRAY, line);
        SeenValues elements = seen.elements(this::newField);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          value(elements, depth + 1);
        }
      }
      case VALUE_TRUE, VALUE_FALSE -> seen.add(SeenValues.Kind.BOOLEAN, line);
      case VALUE_STRING -> seen.addText(parser.getText(), line);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          seen.addNumber(number(), parser.currentToken() == JsonToken.VALUE_NUMBER_INT, line);
      default -> {}
    }
  }

  private BigDecimal number() throws IOException {
    try {
      return parser.getDecimalValue();
    } catch (NumberFormatException e) {
      throw error("the number is out of any range");
    }
  }

  private SeenValues newField() {
    if (++fields > Place.MAX_FIELDS) {
      throw error(Place.TOO_WIDE);
    }
    return new SeenValues();
  }

  private BadInput error(String reason) {
    return JsonFile.at(file, parser.currentTokenLocation(), reason);
  }
}
