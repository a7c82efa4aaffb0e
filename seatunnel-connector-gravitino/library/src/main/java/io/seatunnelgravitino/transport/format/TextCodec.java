package io.seatunnelgravitino.transport.format;

import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** JSON, CSV and the change envelopes in JSON, which we read and write ourselves. */
public final class TextCodec implements Codec {
  private static final long serialVersionUID = 1L;
  private static final int RECORDS_BETWEEN_CHECKPOINTS = 1_000;

  private final Format format;
  private final FormatOptions options;

  public TextCodec(Format format, FormatOptions options) {
    this.format = format;
    this.options = options;
  }

  @Override
  public BiConsumer<byte[], List<SeaTunnelRow>> messageDecoder(RowAssembler rows) {
    return new TextDecoder(format, rows)::decode;
  }

  @Override
  public FileDecoder fileDecoder(InputFile file, RowAssembler rows) throws IOException {
    InputStream bytes = file.open();
    Records records;
    try {
      records = new TextDecoder(format, rows).open(bytes);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
    List<SeaTunnelRow> ofRecord = new ArrayList<>();
    return new FileDecoder() {
      @Override
      public boolean readSome(Receiver receiver) throws IOException {
        for (int i = 0; i < RECORDS_BETWEEN_CHECKPOINTS; i++) {
          ofRecord.clear();
          try {
            if (!records.next(ofRecord)) {
              return false;
            }
          } catch (BadRecord bad) {
            receiver.bad(file.path() + ", line " + records.line(), bad);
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

  @Override
  public Encoder encoder(TableId id, TableDefinition table) {
    return new TextEncoder(format, id, table, options);
  }
}
