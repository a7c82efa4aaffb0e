package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** A file that is an array of records, or has records that span lines. */
final class JsonDocument implements Records {
  private final RecordLimits.Guard guard;
  private final JsonParser json;
  private final JsonDialect dialect;
  private long line = 1;

  JsonDocument(Reader in, JsonDialect dialect) throws IOException {
    this.guard = new RecordLimits.Guard(in, "Are the records wrapped in an outer object?");
    this.json = RecordLimits.JSON.createParser(guard);
    this.dialect = dialect;
  }

  @Override
  public boolean next(List<SeaTunnelRow> out) throws IOException {
    guard.startRecord();
    try {
      if (!JsonDialect.toNextRecord(json)) {
        return false;
      }
      line = json.currentTokenLocation().getLineNr();
      int outside = depth() - (json.currentToken().isStructStart() ? 1 : 0);
      try {
        dialect.readRecord(json, out);
      } catch (BadRecord bad) {
        while (bad.isSkippable() && depth() > outside) {
          json.nextToken();
        }
        throw bad;
      }
      return true;
    } catch (JsonProcessingException e) {
      line = json.currentLocation().getLineNr();
      throw BadRecord.fatal("the file " + JsonDialect.explain(e) + ".");
    }
  }

  private int depth() {
    return json.getParsingContext().getNestingDepth();
  }

  @Override
  public long line() {
    return line;
  }
}
