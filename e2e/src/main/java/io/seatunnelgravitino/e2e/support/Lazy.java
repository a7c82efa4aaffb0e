package io.seatunnelgravitino.e2e.support;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A server that starts when first asked for, once. */
public final class Lazy<T> implements Supplier<T> {
  private final Callable<T> start;
  private @Nullable T value;

  public Lazy(Callable<T> start) {
    this.start = start;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = Unchecked.get(start);
    }
    return value;
  }
}
