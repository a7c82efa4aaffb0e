package io.seatunnelgravitino.runtime.sink;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Removes what a failed task leaves behind. */
public final class Cleanup {
  private Cleanup() {}

  /** Work whose failure leaves litter, and no wrong row. */
  public interface Work {
    void run() throws IOException;
  }

  /** On a thread of its own, as the engine interrupts a task that fails. */
  public static void run(Work work) {
    Uninterruptibles.joinUninterruptibly(start(work), 1, TimeUnit.MINUTES);
  }

  static Thread start(Work work) {
    Thread cleaner =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | RuntimeException e) {
                LoggerFactory.getLogger(Cleanup.class)
                    .warn("Rows that are no part of the target stay behind. {}", e.getMessage());
              }
            },
            "gravitino-discard");
    cleaner.setDaemon(false);
    cleaner.start();
    return cleaner;
  }
}
