package io.seatunnelgravitino.gravitino;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Retries one call a bounded number of times. The pauses grow exponentially and are randomized, so
 * that many jobs do not all return at the same moment.
 */
final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(1);

  private final ServerConfig server;
  private int used;
  private int timeouts;

  Retries(ServerConfig server) {
    this.server = server;
  }

  /** The first response that is not worth another attempt, or the last one. */
  Response run(Supplier<Response> attempt, Predicate<Response> again) {
    Response response = attempt.get();
    while (again.test(response) && pauseAfter(response)) {
      response = attempt.get();
    }
    return response;
  }

  /** Waits for the next attempt's turn, or returns false at once if there is none. */
  boolean pauseAfter(Response response) {
    // A time-out has already cost a long wait, so only one is retried in a call.
    timeouts += response.timedOut() ? 1 : 0;
    if (used == server.retries
        || timeouts > 1
        || response.retryAfter().compareTo(LONGEST_RETRY_AFTER) > 0) {
      return false;
    }
    long millis = Math.max(0, response.retryAfter().toMillis()) + pauseMillis(used++);
    LOG.info("A call to {} failed ({}); trying again in {} ms", server, response.outline(), millis);
    try {
      Thread.sleep(millis);
      return true;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  static long pauseMillis(int earlierRetries) {
    long most = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(earlierRetries, 10));
    return ThreadLocalRandom.current().nextLong(most / 2, most + 1);
  }
}
