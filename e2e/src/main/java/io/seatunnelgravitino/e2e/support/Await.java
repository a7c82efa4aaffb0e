package io.seatunnelgravitino.e2e.support;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that another process brings about. */
public final class Await {
  private Await() {}

  public static void until(String what, Duration limit, BooleanSupplier done) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("Waited " + limit.toSeconds() + " s in vain until " + what);
      }
      Unchecked.run(() -> Thread.sleep(100));
    }
  }
}
