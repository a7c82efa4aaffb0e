package io.seatunnelgravitino.runtime.zeta;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.event.EventListener;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What Zeta does not tell a plugin about its task, read from the engine's own fields. An engine
 * that is built otherwise gives no answer, and rows then take its usual way.
 */
final class ZetaTask {
  private static final Logger LOG = LoggerFactory.getLogger(ZetaTask.class);

  private ZetaTask() {}

  /** Names the group of tasks, in one JVM, that a reader forms with the writers that it feeds. */
  static Optional<String> group(EventListener ofTask) {
    try {
      return Optional.of(field(field(ofTask, "taskLocation"), "taskGroupLocation").toString());
    } catch (ReflectiveOperationException e) {
      LOG.debug("This engine's tasks are not known", e);
      return Optional.empty();
    }
  }

  /** Whether the rows go to one sink and nowhere else, through no transform and no speed limit. */
  static boolean feedsOneSinkFreely(Collector<SeaTunnelRow> output) {
    try {
      List<?> next = (List<?>) field(output, "outputs");
      Object limits = field(output, "flowControlGate");
      return next.size() == 1
          && next.get(0).getClass().getSimpleName().equals("IntermediateQueueFlowLifeCycle")
          && field(limits, "bytesRateLimiter").equals(Optional.empty())
          && field(limits, "countRateLimiter").equals(Optional.empty());
    } catch (ReflectiveOperationException | ClassCastException e) {
      LOG.debug("This engine's collector is not known", e);
      return false;
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
