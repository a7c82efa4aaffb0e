package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.util.List;
import java.util.UUID;

/** What the writers of one table staged for one checkpoint, or for a whole batch job. */
public final class Commit {
  private final String id;
  private final long time;
  private final List<String> staged;

  private Commit(String id, long time, List<String> staged) {
    this.id = id;
    this.time = time;
    this.staged = staged;
  }

  public static Commit of(List<String> staged) {
    return new Commit(UUID.randomUUID().toString(), System.currentTimeMillis(), staged);
  }

  static Commit read(byte[] bytes) {
    JsonNode state = Checkpoints.read(Checkpoints.Kind.COMMIT, bytes);
    return new Commit(
        state.path("id").asText(),
        state.path("time").asLong(),
        Json.map(state.path("staged"), JsonNode::asText));
  }

  byte[] bytes() {
    ObjectNode state = Json.object().put("id", id).put("time", time);
    staged.forEach(state.putArray("staged")::add);
    return Checkpoints.write(state);
  }

  /** The same in every attempt. */
  public String id() {
    return id;
  }

  /** Milliseconds since 1970, before the first attempt. */
  public long time() {
    return time;
  }

  public List<String> staged() {
    return staged;
  }
}
