package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import java.util.List;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * One table of a database. It has no publisher: rows that must wait for their checkpoint are held
 * in a transaction, which only the writer's own connection can commit.
 */
final class JdbcSink implements Destination {
  private static final long serialVersionUID = 1L;

  private final SinkTable table;

  JdbcSink(SinkTable table) {
    this.table = table;
  }

  @Override
  public Follows follows() {
    return Follows.ALL_CHANGES;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    JdbcProvider provider =
        (JdbcProvider)
            shared
                .get(Metalake.class, () -> new Metalake(table.server()))
                .provider(table.id().catalog());
    WriteSession session =
        shared.get(
            WriteSession.class,
            () ->
                new WriteSession(
                    provider, table.isStreaming(), context.getNumberOfParallelSubtasks() > 1));
    for (JsonNode state : restored) {
      if (state.has(JdbcWriter.TRANSACTION)) {
        session.verifyCommitted(table.id(), state.path(JdbcWriter.TRANSACTION).asText());
      }
    }
    return new JdbcWriter(provider, session, table);
  }
}
