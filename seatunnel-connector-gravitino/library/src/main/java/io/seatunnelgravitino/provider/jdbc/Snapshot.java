package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The one transaction in which a reader reads all its ranges. */
final class Snapshot {
  /** Tables are let go this often, so that an ALTER need not wait for the job's end. */
  private static final long NANOS_BETWEEN_RELEASES = TimeUnit.MILLISECONDS.toNanos(500);

  private static final String SAVEPOINT = "SAVEPOINT seatunnel_unlocked";

  private final JdbcProvider provider;
  private final Session session;
  private long lastRelease;

  Snapshot(JdbcProvider provider) {
    this.provider = provider;
    this.session = provider.newSession(Dialect.Purpose.SNAPSHOT);
  }

  void connectEarly() {
    session.connectEarly();
  }

  /** The snapshot as a split has it. */
  static JsonNode describe(String token, @Nullable String identityOfTable) {
    ObjectNode snapshot = Json.object().put("token", token);
    Json.putIfPresent(snapshot, "identity", identityOfTable);
    return snapshot;
  }

  void join(JsonNode described) {
    String token = described.path("token").asText();
    read(
        provider.catalog().name(),
        connection -> {
          provider.dialect.snapshots().join(connection, token);
          Sql.execute(connection, SAVEPOINT);
          return true;
        });
    lastRelease = System.nanoTime();
  }

  <T> T read(Object subject, Session.Work<T> work) {
    try {
      return session.runAndStay(work);
    } catch (SQLException e) {
      throw Sql.readFailure(subject, e);
    }
  }

  /** For the end of a range. Makes sure that what was read was the snapshot's. */
  void afterRange(TableId table, JsonNode described, boolean last) {
    if (described.has("identity")) {
      // The range's lock is still held, so this is the table that was read.
      String now =
          provider
              .read(
                  table,
                  connection ->
                      provider.dialect.snapshots().identities(connection, ImmutableSet.of(table)))
              .get(table);
      if (!described.path("identity").asText().equals(now)) {
        throw changed(table.toString());
      }
    }
    if (!last && System.nanoTime() - lastRelease < NANOS_BETWEEN_RELEASES) {
      return;
    }
    String catalog = provider.catalog().name();
    List<String> rewritten =
        read(
            catalog,
            connection -> {
              List<String> found = provider.dialect.snapshots().rewritten(connection);
              Sql.execute(connection, "ROLLBACK TO " + SAVEPOINT);
              return found;
            });
    if (!rewritten.isEmpty()) {
      throw changed(String.join(", ", rewritten));
    }
    lastRelease = System.nanoTime();
    if (last) {
      session.close(false);
    }
  }

  private ConnectorException changed(String tables) {
    return ConnectorException.about(
        provider.catalog().name(),
        ErrorCode.DATABASE_ERROR,
        tables
            + " was truncated, rebuilt or replaced after the job took its snapshot. Run the job again.");
  }

  void close() {
    session.close(true);
  }
}
