package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.seatunnelgravitino.model.TypeNames;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** The most that one record may hold. */
final class RecordLimits {
  static final int RECORD_CHARACTERS = 16 << 20;
  static final int DEPTH = TypeNames.MAX_DEPTH;

  static final JsonFactory JSON =
      JsonFactory.builder()
          // Map keys are data, and would fill the JVM's string pool.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(DEPTH).maxNumberLength(2_000).build())
          .build();

  static final String TOO_LONG = "the record is over the limit of 16,777,216 characters.";

  private RecordLimits() {}

  /** Stops a parser that reads far past the limit without coming to the end of a record. */
  static final class Guard extends FilterReader {
    /** A parser reads this far ahead at most. */
    private static final int SLACK = 8_192;

    private final String likelyCause;
    private long sinceRecordStart;

    Guard(Reader in, String likelyCause) {
      super(in);
      this.likelyCause = likelyCause;
    }

    void startRecord() {
      sinceRecordStart = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      sinceRecordStart += count;
      if (sinceRecordStart > RECORD_CHARACTERS + SLACK) {
        throw BadRecord.fatal(TOO_LONG + " " + likelyCause);
      }
      return count;
    }
  }
}
