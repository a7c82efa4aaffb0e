package io.seatunnelgravitino.runtime.checkpoint;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A stock connector's state in format 1. The engine itself deserializes a sink's state, so the
 * plugin's build gives this class the name that it had then.
 */
public final class Format1StockState implements Serializable {
  private static final long serialVersionUID = 1L;

  private int formatVersion;
  private byte @Nullable [] bytes;

  private Object readResolve() {
    ObjectNode state = Json.object().put("format", formatVersion);
    return Json.bytes(bytes == null ? state : state.put("stock", Checkpoints.toText(bytes)));
  }
}
