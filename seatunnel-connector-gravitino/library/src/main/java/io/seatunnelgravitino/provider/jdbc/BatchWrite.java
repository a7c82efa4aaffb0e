package io.seatunnelgravitino.provider.jdbc;

import com.google.common.base.Strings;
import io.seatunnelgravitino.error.Async;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;

/** The write of one batch, which commits at once if writing it again would do no harm. */
final class BatchWrite implements Runnable {
  private static final int MAX_DEADLOCKS = 10;

  private final TableLoader loader;
  private final RowBatch batch;
  private final Session session;

  BatchWrite(TableLoader loader, RowBatch batch, Session session) {
    this.loader = loader;
    this.batch = batch;
    this.session = session;
  }

  /** The work that does this write and another at the same time, and ends when both have. */
  Runnable alongside(BatchWrite other) {
    return () -> {
      CompletableFuture<?> second = WriteSession.start(other);
      try {
        run();
      } finally {
        second.handle((done, failure) -> true).join();
      }
      Async.of(second);
    };
  }

  @Override
  public void run() {
    try {
      if (loader.isRepeatable()) {
        writeAndCommit();
      } else {
        loader.write(session, batch);
      }
    } catch (SQLException e) {
      throw Sql.failure(loader.plan().id(), e);
    }
  }

  private void writeAndCommit() throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        loader.write(session, batch);
        session.commit();
        return;
      } catch (SQLException e) {
        if (attempt == MAX_DEADLOCKS || !Strings.nullToEmpty(e.getSQLState()).startsWith("40")) {
          throw e;
        }
        session.rollback();
      }
    }
  }
}
