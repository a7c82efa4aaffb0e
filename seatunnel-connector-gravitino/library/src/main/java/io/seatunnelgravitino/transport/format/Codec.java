package io.seatunnelgravitino.transport.format;

import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * One format of messages or files. A new format is one of these and a constant of {@link Format},
 * which says where it may be used; only the methods for those places are called.
 */
public interface Codec extends Serializable {
  /** The decoder adds a message's rows to the list, or throws {@link BadRecord}. */
  default BiConsumer<byte[], List<SeaTunnelRow>> messageDecoder(RowAssembler rows) {
    throw new UnsupportedOperationException(this + " is no format of messages");
  }

  /** Throws {@link BadRecord} if the file as a whole cannot make the table's rows. */
  default FileDecoder fileDecoder(InputFile file, RowAssembler rows) throws IOException {
    throw new UnsupportedOperationException(this + " is no format of files");
  }

  /** For rows that have this table's columns and types. */
  default Encoder encoder(TableId id, TableDefinition table) {
    throw new UnsupportedOperationException(this + " is not written record by record");
  }

  /** A file to read. */
  interface InputFile {
    String path();

    /** The file's bytes, decompressed. */
    InputStream open() throws IOException;

    /** For a library that opens the file itself. */
    org.apache.hadoop.conf.Configuration hadoop();
  }

  /** A file that is being read. */
  interface FileDecoder extends Closeable {
    /** Hands over some more records, or returns false at the end. */
    boolean readSome(Receiver receiver) throws IOException;
  }

  /** Gets each record of a file, in order. */
  interface Receiver {
    void good(List<SeaTunnelRow> rows);

    void bad(String place, BadRecord bad);
  }

  /** Makes a record of each row. */
  interface Encoder {
    /** What goes before the first record of a file or message. */
    default byte[] header() {
      return new byte[0];
    }

    /** A message's key: the primary key as a JSON object, or null if the table has none. */
    byte @Nullable [] key(SeaTunnelRow row);

    /** One record, with no line end. */
    byte[] encode(SeaTunnelRow row);
  }
}
