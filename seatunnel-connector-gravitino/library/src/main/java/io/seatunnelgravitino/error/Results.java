package io.seatunnelgravitino.error;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The outcome of work on another thread, with its failure as it was thrown. */
public final class Results {
  private Results() {}

  public static <T extends @Nullable Object> T of(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    }
  }
}
