package io.seatunnelgravitino.runtime.delegate;

import java.io.Serializable;
import java.util.Map;

/**
 * Yields a stock connector's options on the node that is about to use them. The result may hold
 * secrets and is never kept, but this object is serialized into the job: it must fetch secrets, not
 * hold them.
 */
@FunctionalInterface
public interface StockOptions extends Serializable {
  Map<String, Object> get();
}
