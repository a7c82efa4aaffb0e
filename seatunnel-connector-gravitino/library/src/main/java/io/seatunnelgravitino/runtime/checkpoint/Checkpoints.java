package io.seatunnelgravitino.runtime.checkpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import org.apache.seatunnel.api.serialization.Serializer;

/**
 * Our checkpoint state: JSON with a format version, so that no class of ours is in a checkpoint.
 */
public final class Checkpoints {
  public static final int FORMAT = 1;

  /** For state that is bytes already. */
  public static final Serializer<byte[]> AS_IS =
      new Serializer<byte[]>() {
        @Override
        public byte[] serialize(byte[] state) {
          return state;
        }

        @Override
        public byte[] deserialize(byte[] state) {
          return state;
        }
      };

  private Checkpoints() {}

  public static ObjectNode newState() {
    return Json.object().put("format", FORMAT);
  }

  public static JsonNode read(byte[] bytes) {
    JsonNode state = Json.parse(bytes);
    if (state.path("format").asInt() != FORMAT) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has format "
              + state.path("format")
              + ", and this release reads "
              + FORMAT
              + ". Restore it with the release that wrote it, or a later one.");
    }
    return state;
  }
}
