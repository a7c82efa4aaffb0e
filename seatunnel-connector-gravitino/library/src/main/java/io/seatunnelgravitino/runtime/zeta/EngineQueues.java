package io.seatunnelgravitino.runtime.zeta;

import io.seatunnelgravitino.error.Async;
import org.apache.seatunnel.api.source.SourceReader;
import org.slf4j.LoggerFactory;

/**
 * Keeps large rows from piling up between a reader and its writers. The engine's queues hold
 * thousands of rows, whatever their size.
 */
public final class EngineQueues {
  /** A queue full of smaller rows is of no concern. */
  private static final int LARGE_ROW_BYTES = 16 << 10;

  private static final long MAX_QUEUED_BYTES = 16 << 20;

  private final SourceReader.Context context;
  private long queuedBytes;

  public EngineQueues(SourceReader.Context context) {
    this.context = context;
  }

  /** For a row that the engine has just been given. Waits if the writers are far behind. */
  public void added(long bytes) {
    queuedBytes += bytes >= LARGE_ROW_BYTES ? bytes : 0;
    if (queuedBytes < MAX_QUEUED_BYTES) {
      return;
    }
    queuedBytes = 0;
    try {
      for (ZetaTask sink : ZetaTask.of(context.getEventListener()).sinkTasks()) {
        while (sink.hasRowsToWrite()) {
          Thread.sleep(1);
        }
      }
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(EngineQueues.class).debug("This engine's queues are not known", e);
    } catch (InterruptedException e) {
      throw Async.stopped();
    }
  }
}
