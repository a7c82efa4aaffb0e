package io.seatunnelgravitino.transport.file;

import io.seatunnelgravitino.transport.format.BadRecord;
import io.seatunnelgravitino.transport.format.RowAssembler;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** How the files of a source are read. */
public interface FileFormat extends Serializable {
  /** Throws {@link BadRecord} if the file as a whole cannot make the table's rows. */
  OpenFile open(Folder folder, String path, RowAssembler rows) throws IOException;

  /** A file that is being read. */
  interface OpenFile extends Closeable {
    /** Hands over some more records, or returns false at the end. */
    boolean readSome(Receiver receiver) throws IOException;
  }

  /** Gets each record, in order. */
  interface Receiver {
    void good(List<SeaTunnelRow> rows);

    void bad(String place, BadRecord bad);
  }
}
