package io.seatunnelgravitino.transport.format;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.Reader;

/**
 * Jackson's CSV parser, made to tell whether a cell was quoted. Each row is an array of strings.
 */
final class CsvCells extends CsvParser {
  private static final CsvFactory FACTORY =
      new CsvFactory() {
        private static final long serialVersionUID = 1L;

        @Override
        protected CsvParser _createParser(Reader in, IOContext context) {
          return new CsvCells(context, _parserFeatures, _csvParserFeatures, in);
        }
      };

  private CsvCells(IOContext context, int features, int csvFeatures, Reader in) {
    super(context, features, csvFeatures, null, in);
  }

  static CsvCells of(Reader in, char separator, boolean trim) throws IOException {
    CsvCells cells = (CsvCells) FACTORY.createParser(in);
    cells.overrideFormatFeatures(trim ? -1 : 0, Feature.TRIM_SPACES.getMask());
    cells.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
    return cells;
  }

  boolean isQuoted() {
    return _reader.isCurrentTokenQuoted();
  }
}
