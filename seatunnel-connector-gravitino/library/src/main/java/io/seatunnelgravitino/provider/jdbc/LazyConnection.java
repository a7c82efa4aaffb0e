package io.seatunnelgravitino.provider.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection that is opened when it is needed, and again if the server dropped it while it was
 * idle. For work that leaves nothing in its session. Thread-safe.
 */
final class LazyConnection {
  private static final long NANOS_BETWEEN_CHECKS = TimeUnit.SECONDS.toNanos(1);
  private static final int CHECK_SECONDS = 10;

  private final Supplier<Connection> connect;
  private final Preparation preparation;
  private @Nullable Connection open;
  private long lastUse;

  /** Sets a new connection up. */
  interface Preparation {
    void of(Connection connection) throws SQLException;
  }

  LazyConnection(Supplier<Connection> connect, Preparation preparation) {
    this.connect = connect;
    this.preparation = preparation;
  }

  synchronized Connection get() throws SQLException {
    if (open != null
        && System.nanoTime() - lastUse > NANOS_BETWEEN_CHECKS
        && !open.isValid(CHECK_SECONDS)) {
      abort();
    }
    if (open == null) {
      Connection fresh = connect.get();
      try {
        preparation.of(fresh);
      } catch (SQLException e) {
        Sql.abort(fresh);
        throw e;
      }
      open = fresh;
    }
    lastUse = System.nanoTime();
    return open;
  }

  /** A later use opens another. */
  synchronized void close() {
    end(Sql::close);
  }

  synchronized void abort() {
    end(Sql::abort);
  }

  private void end(Consumer<@Nullable Connection> how) {
    how.accept(open);
    open = null;
  }
}
