package io.seatunnelgravitino.runtime.source;

import java.io.Serializable;
import org.apache.seatunnel.api.common.metrics.MetricsContext;

/** How a provider or a transport gives its rows to the runtime. It travels with the job. */
public interface SplitSource extends Serializable {
  /** Whether a streaming job reads it for ever. */
  default boolean canStream() {
    return false;
  }

  /**
   * Runs where the job's enumerator does.
   *
   * @param unbounded whether this job reads for ever
   */
  SplitFinder openFinder(boolean unbounded);

  /** Runs in each of the job's readers. */
  SplitReader openReader(boolean unbounded, MetricsContext metrics);
}
