package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.Refusal;
import java.io.IOException;
import java.util.List;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** What a JSON object means: one row, or an envelope around changes. */
abstract class JsonDialect {
  final RowAssembler rows;
  final JsonValues values;

  JsonDialect(RowAssembler rows) {
    this.rows = rows;
    this.values = new JsonValues(rows.formatOptions, rows.unknownFields);
  }

  static JsonDialect of(Format format, RowAssembler rows) {
    if (format == Format.DEBEZIUM_JSON) {
      return new DebeziumJson(rows);
    }
    return format == Format.CANAL_JSON ? new CanalJson(rows) : new PlainJson(rows);
  }

  /** Reads from the start of an object to its end. */
  abstract void readObject(JsonParser json, List<SeaTunnelRow> out) throws IOException;

  /** Reads the value at the parser's token. */
  final void readRecord(JsonParser json, List<SeaTunnelRow> out) throws IOException {
    try {
      JsonValues.expect(json, JsonToken.START_OBJECT, "JSON object");
      readObject(json, out);
    } catch (Refusal refusal) {
      throw BadRecord.because(refusal.reason());
    }
  }

  /** Reads a message or a line: an object, or several, in an array or not. */
  final void readAll(char[] text, int offset, int length, List<SeaTunnelRow> out) {
    try (JsonParser json = RecordLimits.JSON.createParser(text, offset, length)) {
      while (toNextRecord(json)) {
        readRecord(json, out);
      }
    } catch (IOException e) {
      String whole = new String(text, offset, length);
      throw BadRecord.because(
          Values.refusal(
                  whole.trim(),
                  FormatOptions.isWellFormed(whole)
                      ? explain(e)
                      : rows.formatOptions.encodingAdvice())
              .reason());
    }
  }

  static boolean toNextRecord(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    while (token == JsonToken.END_ARRAY
        || (token == JsonToken.START_ARRAY && json.getParsingContext().getNestingDepth() == 1)) {
      token = json.nextToken();
    }
    return token != null;
  }

  /** The end of a sentence about the text that the parser failed on. */
  static String explain(IOException failure) {
    if (failure instanceof StreamConstraintsException) {
      return "is over a limit: "
          + RecordLimits.DEPTH
          + " levels of nesting, 2,000 digits in a number or 50,000 characters in a name";
    }
    String said =
        failure instanceof JsonProcessingException
            ? ((JsonProcessingException) failure).getOriginalMessage()
            : failure.toString();
    // Jackson goes on to name its own settings, which a job cannot change.
    return "is not JSON: "
        + FieldIndex.shown(said.split(": enable| \\((start|for \\w+ start|not rec)")[0]);
  }

  private static final class PlainJson extends JsonDialect {
    private final JsonObjects objects;

    PlainJson(RowAssembler rows) {
      super(rows);
      objects = new JsonObjects(rows.fields, values::ofColumn, rows.unknownFields);
    }

    @Override
    void readObject(JsonParser json, List<SeaTunnelRow> out) throws IOException {
      out.add(rows.complete(RowKind.INSERT, objects.read(json)));
    }
  }
}
