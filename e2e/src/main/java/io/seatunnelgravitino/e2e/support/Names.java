package io.seatunnelgravitino.e2e.support;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Names that cannot clash with another test's, or another run's on a shared server. */
public final class Names {
  private static final String RUN = UUID.randomUUID().toString().substring(0, 6);
  private static final AtomicInteger COUNT = new AtomicInteger();

  private Names() {}

  public static String unique(String prefix) {
    return "%s_%s_%03d".formatted(prefix, RUN, COUNT.incrementAndGet());
  }
}
