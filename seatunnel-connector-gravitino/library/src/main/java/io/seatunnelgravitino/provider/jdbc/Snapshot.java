package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;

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

  void join(String token) {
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
  void afterRange(boolean last) {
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
      throw ConnectorException.about(
          catalog,
          ErrorCode.DATABASE_ERROR,
          String.join(", ", rewritten)
              + " was truncated, rewritten or repartitioned after the job took its snapshot. Run the job again.");
    }
    lastRelease = System.nanoTime();
    if (last) {
      session.close(false);
    }
  }

  void close() {
    session.close(true);
  }
}
