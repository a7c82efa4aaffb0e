package io.seatunnelgravitino.gravitino;

import com.google.common.util.concurrent.Uninterruptibles;
import io.seatunnelgravitino.error.Async;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Goes through tables in their order while the requests for the next few are under way. Gravitino
 * has no call for many tables, and most of each call is waiting for it.
 */
public final class Prefetch {
  private static final int MAX_AHEAD = 16;

  private Prefetch() {}

  /**
   * Runs {@code request} for each item on so many other threads, and {@code step} on this one. The
   * step's supplier gives the request's result, or throws its failure. No request outlives the
   * call.
   */
  public static <T, R> void forEach(
      List<T> items, int atOnce, Function<T, R> request, BiConsumer<T, Supplier<R>> step) {
    if (items.size() == 1) {
      step.accept(items.get(0), () -> request.apply(items.get(0)));
      return;
    }
    ExecutorService threads = Executors.newFixedThreadPool(atOnce);
    try {
      Deque<CompletableFuture<R>> started = new ArrayDeque<>();
      Iterator<T> upcoming = items.iterator();
      for (T item : items) {
        while (started.size() < MAX_AHEAD && upcoming.hasNext()) {
          T next = upcoming.next();
          started.add(CompletableFuture.supplyAsync(() -> request.apply(next), threads));
        }
        CompletableFuture<R> result = started.remove();
        step.accept(item, () -> Async.of(result));
      }
    } finally {
      threads.shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }
  }
}
