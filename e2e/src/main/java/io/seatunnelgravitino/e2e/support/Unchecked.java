package io.seatunnelgravitino.e2e.support;

import java.util.concurrent.Callable;

/** Lets a test call the harness without declaring exceptions that it would never handle. */
public final class Unchecked {
  private Unchecked() {}

  /** Work that may throw anything. */
  public interface Action {
    void run() throws Exception;
  }

  public static <T> T get(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new IllegalStateException(e.toString(), e);
    }
  }

  public static void run(Action action) {
    get(
        () -> {
          action.run();
          return true;
        });
  }
}
