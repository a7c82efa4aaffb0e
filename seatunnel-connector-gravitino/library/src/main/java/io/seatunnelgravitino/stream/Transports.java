package io.seatunnelgravitino.stream;

import io.seatunnelgravitino.backend.Backend;
import io.seatunnelgravitino.backend.SinkTable;
import io.seatunnelgravitino.backend.SourceTable;
import io.seatunnelgravitino.client.GravitinoClient;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.List;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Rows that are not in the table itself, but in a topic, a fileset or behind a stock connector. */
public final class Transports {
  private Transports() {}

  public static SeaTunnelSource<SeaTunnelRow, ?, ?> source(
      GravitinoClient client, List<SourceTable> tables) {
    throw new ConnectorException(
        ErrorCode.UNSUPPORTED, "connector, topic and fileset cannot be read yet.");
  }

  public static SeaTunnelSink<SeaTunnelRow, ?, ?, ?> sink(Backend backend, SinkTable table) {
    throw new ConnectorException(
        ErrorCode.UNSUPPORTED, "connector, topic and fileset cannot be written yet.");
  }
}
