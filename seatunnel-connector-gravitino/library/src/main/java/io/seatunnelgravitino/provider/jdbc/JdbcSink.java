package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.sink.BatchCommit;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * One table of a database. A stream's writers commit their own rows, so it has no {@link
 * Publisher}.
 */
final class JdbcSink implements Destination {
  private static final long serialVersionUID = 1L;

  private final SinkTable table;

  JdbcSink(SinkTable table) {
    this.table = table;
  }

  @Override
  public Follows follows() {
    return table.isStreaming() ? Follows.ALL_CHANGES : Follows.ADDED_COLUMNS;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    JdbcProvider provider =
        (JdbcProvider)
            shared
                .get(Metalake.class, () -> new Metalake(table.server()))
                .provider(table.id().catalog());
    for (JsonNode state : restored) {
      if (state.has("transaction")) {
        verifyCommitted(provider, state.path("transaction").asText());
      }
    }
    WriteSession session =
        table.isStreaming()
            ? shared.get(StreamSession.class, () -> new StreamSession(provider))
            : shared.get(
                BatchSession.class,
                () ->
                    new BatchSession(
                        provider, shared.require(BatchCommit.class), table, !restored.isEmpty()));
    return new JdbcWriter(provider, session, table);
  }

  /** Checkpoint format 1 names a transaction that was due to be committed after the checkpoint. */
  private void verifyCommitted(JdbcProvider provider, String transaction) {
    boolean unknown = transaction.equals(Transaction.UNNAMED);
    if (unknown
        || !provider.run(
            table.id(),
            connection -> provider.dialect.publishing().wasCommitted(connection, transaction))) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.CANNOT_RESTORE,
          "rows without a key were due to be committed at the checkpoint, and "
              + (unknown ? "the database cannot tell whether they were" : "they were not")
              + ". Run the job afresh with data_save_mode = DROP_DATA.");
    }
  }

  @Override
  public Optional<BatchPublisher> batchPublisher() {
    return Optional.of(new JdbcPublisher(table.server(), table.id().catalog()));
  }
}
