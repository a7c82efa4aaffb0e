package io.seatunnelgravitino.transport.kafka;

import io.seatunnelgravitino.transport.format.Format;
import io.seatunnelgravitino.transport.format.RowAssembler;
import io.seatunnelgravitino.transport.format.TextDecoder;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** How the messages of a topic are read. */
public interface MessageFormat extends Serializable {
  /** The decoder adds a message's rows to the list, or throws {@link BadRecord}. */
  BiConsumer<byte[], List<SeaTunnelRow>> decoder(RowAssembler rows);

  static MessageFormat text(Format format) {
    return rows -> new TextDecoder(format, rows)::decode;
  }
}
