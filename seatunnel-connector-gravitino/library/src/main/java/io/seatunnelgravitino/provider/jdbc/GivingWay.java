package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Async;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Waits for a table's exclusive lock in short tries. While a request for it waits behind an open
 * transaction, every other client's query waits behind the request.
 */
public final class GivingWay {
  private static final Logger LOG = LoggerFactory.getLogger(GivingWay.class);
  private static final long MAX_MINUTES = 10;
  private static final long PAUSE_MILLIS = 2_000;

  private GivingWay() {}

  /** Returns false if the lock was not to be had within about a second. */
  public interface Try {
    boolean once() throws SQLException;
  }

  public static void until(Object tables, Try lock) throws SQLException {
    long start = System.nanoTime();
    while (!lock.once()) {
      if (System.nanoTime() - start > TimeUnit.MINUTES.toNanos(MAX_MINUTES)) {
        throw new SQLException(
            "other transactions have used "
                + tables
                + " for "
                + MAX_MINUTES
                + " minutes on end, so it cannot be changed. End them, and run the job again.");
      }
      LOG.info("Another transaction is using {}. Giving way, to try again", tables);
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        throw Async.stopped();
      }
    }
  }
}
