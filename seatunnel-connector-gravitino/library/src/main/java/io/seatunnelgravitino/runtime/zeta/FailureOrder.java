package io.seatunnelgravitino.runtime.zeta;

import com.google.common.collect.ImmutableSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.seatunnel.api.event.EventListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets only one task group of a pipeline end by a failure. A group that has ended takes a moment to
 * report it. If another's failure reaches the master in that moment, the pipeline is restarted, the
 * late report is taken for that of the new tasks, and the job then runs for ever.
 */
public final class FailureOrder {
  private static final Logger LOG = LoggerFactory.getLogger(FailureOrder.class);
  private static final Set<String> ENDED =
      ImmutableSet.of("FINISHED", "FAILED", "CANCELED", "null");
  private static final long MAX_WAIT_MILLIS = 5_000;
  private static final long POLL_MILLIS = 20;

  /** The place of SCHEDULED among a pipeline's states. Each attempt passes it once. */
  private static final int SCHEDULED = 1;

  private FailureOrder() {}

  /** Names the pipeline's present attempt. */
  static String attemptOf(ZetaTask task) throws ReflectiveOperationException {
    Object pipeline = MethodUtils.invokeMethod(task.group(), "getPipelineLocation");
    Long[] times =
        Hazelcast.<Object, Long[]>map("engine_stateTimestamps")
            .map(map -> map.get(pipeline))
            .orElseThrow(() -> new NoSuchFieldException("times"));
    return pipeline + "/" + times[SCHEDULED];
  }

  /**
   * Why a writer of this attempt has failed at its end. The master hears of it only when its whole
   * group has ended.
   */
  static Optional<String> failureAtEnd(String attempt) {
    return new ClusterMap().get("cause/" + attempt);
  }

  /**
   * For a task that is about to throw. Unless its group is the first to, it waits to be cancelled.
   */
  public static void awaitTurn(EventListener ofTask) {
    try {
      ZetaTask task = ZetaTask.of(ofTask);
      String own = task.group().toString();
      if (!new ClusterMap().putIfAbsent("first/" + attemptOf(task), own).equals(own)) {
        Thread.sleep(MAX_WAIT_MILLIS);
      }
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.debug("The failures of this pipeline cannot be ordered", e);
    }
  }

  /**
   * For a task that is about to throw while the others finish. Returns when the master knows that
   * they have.
   */
  static void awaitOtherGroups(ZetaTask task, String attempt, Throwable failure) {
    try {
      new ClusterMap().putIfAbsent("cause/" + attempt, String.valueOf(failure.getMessage()));
      Object own = task.group();
      Object pipeline = MethodUtils.invokeMethod(own, "getPipelineLocation");
      Map<Object, Object> states =
          Hazelcast.map(Pipelines.STATES).orElseGet(ConcurrentHashMap::new);
      long end = System.currentTimeMillis() + MAX_WAIT_MILLIS;
      for (Object other : states.keySet()) {
        if (other.getClass() == own.getClass()
            && !other.equals(own)
            && MethodUtils.invokeMethod(other, "getPipelineLocation").equals(pipeline)) {
          while (!ENDED.contains(String.valueOf(states.get(other)))
              && System.currentTimeMillis() < end) {
            Thread.sleep(POLL_MILLIS);
          }
        }
      }
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.debug("The task groups of this pipeline are not known", e);
    }
  }
}
