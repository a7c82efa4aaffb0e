package io.seatunnelgravitino.e2e.support;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Stops what the suite started when its JVM ends, last started first. */
public final class AtExit {
  private static final Deque<AutoCloseable> OPEN = new ConcurrentLinkedDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(AtExit::closeAll));
  }

  private AtExit() {}

  public static <T extends AutoCloseable> T close(T resource) {
    OPEN.push(resource);
    return resource;
  }

  private static void closeAll() {
    for (AutoCloseable resource : OPEN) {
      try {
        resource.close();
      } catch (Exception e) {
        System.err.println("Could not clean up: " + e);
      }
    }
  }
}
