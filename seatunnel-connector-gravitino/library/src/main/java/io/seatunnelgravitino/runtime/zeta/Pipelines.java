package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableSet;
import com.google.common.util.concurrent.Uninterruptibles;
import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.jspecify.annotations.Nullable;

/**
 * How a batch job ends, which SeaTunnel's API does not tell a sink. Zeta cuts a job into pipelines,
 * one for each source at least, and each has its own checkpoints and ends by itself. A sink with
 * several inputs is in several of them.
 */
public final class Pipelines {
  /** Zeta's id for the checkpoint that follows a source's last row. A savepoint never has it. */
  public static final long LAST_CHECKPOINT = Long.MAX_VALUE;

  static final String STATES = "engine_runningJobState";
  private static final String LOCATION =
      "org.apache.seatunnel.engine.server.dag.physical.PipelineLocation";
  private static final Set<String> STOPPING =
      ImmutableSet.of("FAILING", "FAILED", "CANCELING", "CANCELED", "null");
  private static final Set<String> ENDED =
      ImmutableSet.of("FINISHED", "FAILED", "CANCELED", "SAVEPOINT_DONE", "null");
  private static final long POLL_MILLIS = 50;
  private static final long MILLIS_TO_END = 60_000;

  private final ZetaTask task;
  private final Map<Object, Object> states;
  private final long job;
  private final int own;
  private final String attempt;

  /** The keys of the pipelines' states. The first pipeline has the number 1. */
  private final List<Object> locations = new ArrayList<>();

  public Pipelines(SinkWriter.Context context) {
    try {
      task = ZetaTask.of(context.getEventListener());
      job = task.jobId();
      own = task.pipelineId();
      attempt = FailureOrder.attemptOf(task);
      states = Hazelcast.map(STATES).orElseThrow(() -> new NoSuchFieldException(STATES));
      Constructor<?> location = Class.forName(LOCATION).getConstructor(long.class, int.class);
      while (states.containsKey(location.newInstance(job, locations.size() + 1))) {
        locations.add(location.newInstance(job, locations.size() + 1));
      }
    } catch (ReflectiveOperationException e) {
      throw unknownEngine(e);
    }
    if (own < 1 || own > locations.size()) {
      throw unknownEngine(null);
    }
  }

  private static ConnectorException unknownEngine(@Nullable Exception cause) {
    return new ConnectorException(
        ErrorCode.UNSUPPORTED,
        "SeaTunnel "
            + Engine.version()
            + " does not show when a batch job has read all its rows, so a part of them could be published as the whole."
            + " Run the job on a release that docs/versions.md lists.",
        cause);
  }

  /** Whether this cluster has a job of that id that has not ended. */
  public static boolean isRunning(long job) {
    return Hazelcast.map(STATES).filter(states -> states.containsKey(job)).isPresent();
  }

  /** The number of the writer's own pipeline. */
  public int own() {
    return own;
  }

  public int count() {
    return locations.size();
  }

  /** Whether the checkpoint that the writer is passing follows its pipeline's last row. */
  public boolean isLast(long checkpointId) {
    try {
      // An engine that numbered it like any other would end the job with nothing published.
      if (checkpointId != LAST_CHECKPOINT
          && !Engine.isTested()
          && task.isClosing()
          && state(job).equals("RUNNING")) {
        throw unknownEngine(null);
      }
    } catch (ReflectiveOperationException e) {
      throw unknownEngine(e);
    }
    return checkpointId == LAST_CHECKPOINT;
  }

  /**
   * Returns once every other pipeline has finished, or is ready and waits likewise. Throws if the
   * job fails first.
   *
   * @return false if one has stopped at a savepoint
   */
  public boolean awaitOthers(IntPredicate isReady) {
    IntPredicate isDone = other -> other == own || hasFinished(other) || isReady.test(other);
    if (awaitUnlessStopping(() -> IntStream.rangeClosed(1, count()).allMatch(isDone))) {
      return true;
    }
    // An engine that gave the savepoint up would call the job finished.
    if (!Engine.isTested() || !state(job).equals("DOING_SAVEPOINT")) {
      throw stopped();
    }
    return false;
  }

  /** Throws if the job is stopped before the condition holds. */
  public void await(BooleanSupplier condition) {
    if (!awaitUnlessStopping(condition)) {
      throw stopped();
    }
  }

  /** Returns when the work has ended, or false as soon as the job is stopped. */
  public boolean awaitUnlessStopping(CompletableFuture<?> work) {
    while (!work.isDone()) {
      try {
        work.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      } catch (ExecutionException | TimeoutException e) {
        if (!work.isDone() && isStopping()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns false if the job is stopped, by a savepoint too, before the condition holds. */
  public boolean awaitUnlessStopping(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (isStopping() || IntStream.rangeClosed(1, count()).anyMatch(this::tookSavepoint)) {
        return false;
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        throw Async.stopped();
      }
    }
    return true;
  }

  /**
   * Returns true when the job has ended; false as soon as it is seen to go on, or after a minute.
   */
  public boolean awaitEnd(BooleanSupplier goesOn) {
    try {
      for (long waited = 0;
          waited < MILLIS_TO_END && !goesOn.getAsBoolean();
          waited += POLL_MILLIS) {
        if (ENDED.contains(state(job))) {
          return true;
        }
        Uninterruptibles.sleepUninterruptibly(POLL_MILLIS, TimeUnit.MILLISECONDS);
      }
      return false;
    } catch (IllegalStateException engineHasShutDown) {
      // In local mode it does so with the job's end.
      return true;
    }
  }

  public void checkNotStopping() {
    if (isStopping()) {
      throw stopped();
    }
  }

  /** For a writer that is about to throw at its end. */
  public void announce(RuntimeException failure) {
    FailureOrder.awaitOtherGroups(task, attempt, failure);
  }

  /** The engine closes a cancelled task only after it may have restarted the pipeline. */
  private boolean wasRestarted() {
    try {
      return !FailureOrder.attemptOf(task).equals(attempt);
    } catch (ReflectiveOperationException jobHasEnded) {
      return true;
    }
  }

  private boolean isStopping() {
    return wasRestarted()
        || STOPPING.contains(state(job))
        || STOPPING.contains(state(locations.get(own - 1)))
        || FailureOrder.failureAtEnd(attempt).isPresent();
  }

  /** Whether the job is known to fail if a writer throws as it is closed. */
  public boolean reportsFailureOnClose() {
    return Engine.isTested();
  }

  /**
   * A pipeline that took a savepoint is called finished too. Only its checkpoints' state differs.
   */
  private boolean hasFinished(int pipeline) {
    return hasEnded(pipeline) && checkpointsOf(pipeline).equals("FINISHED");
  }

  private boolean tookSavepoint(int pipeline) {
    return hasEnded(pipeline) && !checkpointsOf(pipeline).equals("FINISHED");
  }

  private boolean hasEnded(int pipeline) {
    return state(locations.get(pipeline - 1)).equals("FINISHED");
  }

  private String checkpointsOf(int pipeline) {
    return state("checkpoint_state_" + job + "_" + pipeline);
  }

  public IllegalStateException stopped() {
    return new IllegalStateException(
        FailureOrder.failureAtEnd(attempt).orElse("The job is being stopped before its end"));
  }

  private String state(Object key) {
    return String.valueOf(states.get(key));
  }
}
