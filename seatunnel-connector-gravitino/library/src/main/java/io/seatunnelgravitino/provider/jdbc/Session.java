package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.Async;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Transactions for one purpose, all under our settings. The connection is opened on first use, and
 * again if the server dropped it between two transactions.
 *
 * <p>One thread uses a session at a time, which {@link #run} sees to by itself. Any thread may
 * disconnect or close it.
 */
final class Session {
  private static final long NANOS_BETWEEN_CHECKS = TimeUnit.SECONDS.toNanos(1);
  private static final int CHECK_SECONDS = 10;

  private final CatalogDatabase database;
  private final Dialect.Sessions settings;
  private final Dialect.Purpose purpose;
  private volatile @Nullable Connection open;
  private volatile boolean inTransaction;
  private volatile boolean closed;
  private volatile boolean wantedEarly;
  private Optional<String> start = Optional.empty();
  private long idleSince;

  /** Work inside a transaction, which it must not end. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  Session(CatalogDatabase database, Dialect.Sessions settings, Dialect.Purpose purpose) {
    this.database = database;
    this.settings = settings;
    this.purpose = purpose;
  }

  /**
   * Connects while the engine waits for its other tasks. After a failure, the first use tries
   * again.
   */
  void connectEarly() {
    wantedEarly = true;
    Async.start("gravitino-connect", this::connectIfWanted);
  }

  private synchronized boolean connectIfWanted() {
    try {
      return wantedEarly && open == null && run(connection -> true);
    } catch (SQLException e) {
      return false;
    } finally {
      // Whoever disconnected meanwhile could not yet see the connection.
      if (!wantedEarly) {
        disconnect();
      }
    }
  }

  /** Does the work in a transaction of its own. */
  synchronized <T> T run(Work<T> work) throws SQLException {
    try {
      T result = work.on(transaction());
      commit();
      return result;
    } catch (SQLException | RuntimeException e) {
      // The server may still be sending rows, which a rollback would first have to read.
      disconnect();
      inTransaction = false;
      throw e;
    }
  }

  /**
   * Does the work in the open transaction, or else a new one, and leaves it open. A failure ends it
   * for good.
   */
  synchronized <T> T runAndStay(Work<T> work) throws SQLException {
    try {
      return work.on(transaction());
    } catch (SQLException | RuntimeException e) {
      close(true);
      throw e;
    }
  }

  /**
   * The connection, inside the open transaction or else a new one. A transaction whose connection
   * was lost is never carried on in another.
   */
  Connection transaction() throws SQLException {
    if (inTransaction) {
      return requireNonNull(open);
    }
    Connection connection = open;
    if (connection == null || wasDropped(connection)) {
      Sql.abort(connection);
      connection =
          database.connect(
              fresh -> {
                start = settings.prepare(fresh, purpose);
                fresh.setAutoCommit(false);
              });
      open = connection;
    }
    if (closed) {
      disconnect();
      throw new SQLException("the job was stopped");
    }
    inTransaction = true;
    if (start.isPresent()) {
      Sql.execute(connection, start.get());
    }
    return connection;
  }

  private boolean wasDropped(Connection connection) throws SQLException {
    return connection.isClosed()
        || (System.nanoTime() - idleSince > NANOS_BETWEEN_CHECKS
            && !connection.isValid(CHECK_SECONDS));
  }

  void commit() throws SQLException {
    if (inTransaction) {
      requireNonNull(open).commit();
      ended();
    }
  }

  void rollback() throws SQLException {
    if (inTransaction) {
      requireNonNull(open).rollback();
      ended();
    }
  }

  private void ended() {
    inTransaction = false;
    idleSince = System.nanoTime();
  }

  /**
   * Ends the session for good. The database rolls back what is not committed.
   *
   * @param busy whether another thread may be in a statement, which a polite close would wait for
   */
  void close(boolean busy) {
    closed = true;
    end(busy);
  }

  /** Breaks off any {@link #run}. A later one connects again. */
  void disconnect() {
    wantedEarly = false;
    end(inTransaction);
  }

  private void end(boolean busy) {
    if (busy) {
      Sql.abort(open);
    } else {
      Sql.close(open);
    }
  }
}
