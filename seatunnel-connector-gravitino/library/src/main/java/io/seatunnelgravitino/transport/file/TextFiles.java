package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.Records;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** JSON and CSV files, which we decode ourselves. */
public final class TextFiles implements FileFormat {
  private static final long serialVersionUID = 1L;
  private static final int RECORDS_BETWEEN_CHECKPOINTS = 1_000;

  private final Format format;

  public TextFiles(Format format) {
    this.format = format;
  }

  @Override
  public OpenFile open(Folder folder, String path, RowAssembler rows) throws IOException {
    InputStream bytes = folder.open(path);
    Records records;
    try {
      records = new TextDecoder(format, rows).open(bytes);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
    List<SeaTunnelRow> ofRecord = new ArrayList<>();
    return new OpenFile() {
      @Override
      public boolean readSome(Receiver receiver) throws IOException {
        for (int i = 0; i < RECORDS_BETWEEN_CHECKPOINTS; i++) {
          ofRecord.clear();
          try {
            if (!records.next(ofRecord)) {
              return false;
            }
          } catch (BadRecord bad) {
            receiver.bad(path + ", line " + records.line(), bad);
            continue;
          }
          receiver.good(ofRecord);
        }
        return true;
      }

      @Override
      public void close() throws IOException {
        bytes.close();
      }
    };
  }
}
