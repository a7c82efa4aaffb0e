package io.seatunnelgravitino.runtime.delegate;

import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SupportResourceShare;

/** Gives a stock writer or committer the resources that it expects from the engine, for itself. */
final class SharedResources {
  private SharedResources() {}

  /** Runs {@code init} where the engine would, and returns what must be closed afterwards. */
  @SuppressWarnings("unchecked")
  static MultiTableResourceManager<Object> open(Object stock, Runnable init) {
    MultiTableResourceManager<Object> resources = null;
    if (stock instanceof SupportResourceShare) {
      resources = ((SupportResourceShare<Object>) stock).initMultiTableResourceManager(1, 1);
    }
    init.run();
    if (resources == null) {
      return new MultiTableResourceManager<Object>() {};
    }
    ((SupportResourceShare<Object>) stock).setMultiTableResourceManager(resources, 0);
    return resources;
  }
}
