package io.seatunnelgravitino.runtime.sink;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.jspecify.annotations.Nullable;

/**
 * The writers that one thread of the engine serves: one for each table of a sink block. They share
 * resources, such as a transaction, and so they fail together. The group is also their lock.
 */
final class WriterGroup {
  final SharedResources shared = new SharedResources();
  private volatile @Nullable Throwable failure;

  private Consumer<Throwable> onFailure = cause -> {};
  private long lastCheckpoint = Long.MIN_VALUE;

  /** One of a writer's calls to its provider. */
  interface Step<T> {
    T run() throws IOException;
  }

  /** The groups of one task, in the form in which the engine hands them to each writer. */
  static final class Manager implements MultiTableResourceManager<Manager> {
    private final Map<Integer, WriterGroup> byQueue = new HashMap<>();

    WriterGroup group(int queue) {
      return byQueue.computeIfAbsent(queue, index -> new WriterGroup());
    }

    @Override
    public Optional<Manager> getSharedResource() {
      return Optional.of(this);
    }

    @Override
    public void close() {
      try (Closer closer = Closer.create()) {
        byQueue.values().forEach(group -> closer.register(group.shared));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * Runs the step unless any step has failed before. The engine can start a checkpoint, even the
   * job's last, before it hears that a row failed; no writer may pass that checkpoint.
   */
  synchronized <T> T guard(Step<T> step) {
    try {
      if (failure != null) {
        Throwables.throwIfUnchecked(failure);
      }
      return step.run();
    } catch (IOException e) {
      UncheckedIOException unchecked = new UncheckedIOException(e);
      fail(unchecked);
      throw unchecked;
    } catch (RuntimeException | Error e) {
      fail(e);
      throw e;
    }
  }

  private void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
      onFailure.accept(cause);
    }
  }

  /** The listener hears of the first failure. */
  synchronized void onFailure(Consumer<Throwable> listener) {
    onFailure = listener;
  }

  /** For when a writer is closed: a row that is still on its way must not be written. */
  synchronized void stop() {
    failure = failure != null ? failure : new IllegalStateException("The task has been stopped");
  }

  boolean hasStopped() {
    return failure != null;
  }

  /** True for the first of the writers that reaches this checkpoint. */
  synchronized boolean isFirstAt(long checkpointId) {
    boolean first = checkpointId != lastCheckpoint;
    lastCheckpoint = checkpointId;
    return first;
  }
}
