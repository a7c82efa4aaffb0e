package io.seatunnelgravitino.error;

import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work on another thread, and its outcome with its failure as it was thrown. */
public final class Async {
  private Async() {}

  /** The failure for a wait that the engine interrupted. The thread stays interrupted. */
  public static UncheckedIOException stopped() {
    Thread.currentThread().interrupt();
    return new UncheckedIOException(new InterruptedIOException("The job was stopped"));
  }

  /** Starts the work on a thread of its own, which ends with it. */
  public static <T extends @Nullable Object> CompletableFuture<T> start(
      String thread, Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task, thread).start());
  }

  public static <T extends @Nullable Object> T of(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    }
  }
}
