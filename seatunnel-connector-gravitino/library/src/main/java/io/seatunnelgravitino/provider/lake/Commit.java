package io.seatunnelgravitino.provider.lake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.util.List;
import java.util.UUID;

/** The files that the writers of one table finished for one checkpoint. */
public final class Commit {
  private final String id;
  private final long time;
  private final List<String> files;

  private Commit(String id, long time, List<String> files) {
    this.id = id;
    this.time = time;
    this.files = files;
  }

  static Commit of(List<String> files) {
    return new Commit(UUID.randomUUID().toString(), System.currentTimeMillis(), files);
  }

  static Commit read(byte[] bytes) {
    JsonNode state = Checkpoints.read(bytes);
    return new Commit(
        state.path("id").asText(),
        state.path("time").asLong(),
        Json.map(state.path("files"), JsonNode::asText));
  }

  byte[] bytes() {
    ObjectNode state = Checkpoints.newState().put("id", id).put("time", time);
    files.forEach(state.putArray("files")::add);
    return Json.bytes(state);
  }

  /** The same in every attempt. */
  public String id() {
    return id;
  }

  /** Milliseconds since 1970, before the first attempt. */
  public long time() {
    return time;
  }

  public List<String> files() {
    return files;
  }
}
