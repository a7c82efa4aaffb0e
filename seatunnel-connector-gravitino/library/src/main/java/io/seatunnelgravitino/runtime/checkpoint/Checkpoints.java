package io.seatunnelgravitino.runtime.checkpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import java.util.Base64;
import org.apache.seatunnel.api.serialization.Serializer;

/**
 * The one format of our checkpoint state: a JSON object with a {@code format} number, which the
 * engine stores as bytes. It names no class of ours, so classes are free to move and change.
 */
public final class Checkpoints {
  /** For state that is bytes already. */
  public static final Serializer<byte[]> BYTES =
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

  private static final int FORMAT = 2;

  /** Whose state it is. */
  public enum Kind {
    ENUMERATOR,
    SPLIT,
    WRITER,
    COMMIT
  }

  private Checkpoints() {}

  public static byte[] write(ObjectNode state) {
    return Json.bytes(Json.object().put("format", FORMAT).setAll(state));
  }

  /** State that this or any earlier release wrote, in today's format. */
  public static JsonNode read(Kind kind, byte[] bytes) {
    JsonNode state =
        Format1.isJavaObject(bytes) ? Format1.readJavaObject(bytes) : Json.parse(bytes);
    int format = state.path("format").asInt();
    if (format != 1 && format != FORMAT) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has format "
              + state.path("format")
              + ", and this release reads up to "
              + FORMAT
              + ". Restore it with the release that wrote it, or a later one.");
    }
    return format == 1 ? Format1.upgrade(kind, state) : state;
  }

  /** A stock connector's own state, as it stands in the JSON. */
  public static String toText(byte[] opaque) {
    return Base64.getEncoder().encodeToString(opaque);
  }

  public static byte[] fromText(String text) {
    return Base64.getDecoder().decode(text);
  }
}
