package io.seatunnelgravitino.cli.output;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Says what is going on, once it has taken long enough for someone to wonder. */
public final class Progress implements AutoCloseable {
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "progress");
            thread.setDaemon(true);
            return thread;
          });
  private final long started = System.nanoTime();
  private volatile @Nullable String activity;

  public Progress(PrintWriter err, Duration interval) {
    Runnable report =
        () -> {
          String now = activity;
          if (now != null) {
            long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
            err.println(TextTable.printable(now) + " ... " + seconds + " s");
            err.flush();
          }
        };
    timer.scheduleWithFixedDelay(
        report, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  public void now(String activity) {
    this.activity = activity;
  }

  /** Keeps quiet from here on, as the result is about to be printed. */
  public void pause() {
    activity = null;
  }

  @Override
  public void close() {
    pause();
    timer.shutdownNow();
  }
}
