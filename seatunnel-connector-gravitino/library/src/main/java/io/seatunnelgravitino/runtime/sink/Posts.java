package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What each writer of a block has staged by its last checkpoint, as the {@link Journal} holds it.
 */
final class Posts {
  private final Journal journal;
  private final Map<String, JsonNode> byName = new LinkedHashMap<>();

  /**
   * Reads those of all writers in these pipelines. The block is in the first, and may be in the
   * others.
   */
  Posts(Journal journal, int firstPipeline, int lastPipeline) {
    this.journal = journal;
    for (int pipeline = firstPipeline; pipeline <= lastPipeline; pipeline++) {
      if (pipeline == firstPipeline || exist(journal, pipeline)) {
        int writers = read(nameOf(pipeline, 0)).path("writers").asInt();
        for (int writer = 1; writer < writers; writer++) {
          read(nameOf(pipeline, writer));
        }
      }
    }
  }

  private static String nameOf(int pipeline, int writer) {
    return "staged/" + pipeline + "/" + writer;
  }

  private JsonNode read(String name) {
    JsonNode post =
        journal
            .getJson(name)
            .orElseThrow(() -> new IllegalStateException("The cluster has lost " + name));
    byName.put(name, post);
    return post;
  }

  /**
   * @param skipped the bad records that the writer's reader has left out
   */
  static void send(
      Journal journal,
      int pipeline,
      int writer,
      int writers,
      List<Backlog> backlogs,
      long skipped) {
    ObjectNode post = Json.object().put("writers", writers).put("skipped", skipped);
    for (Backlog backlog : backlogs) {
      post.withObjectProperty("tables")
          .set(String.valueOf(backlog.table.number()), backlog.state(writers));
    }
    journal.put(nameOf(pipeline, writer), post.toString());
  }

  /** Whether the block has writers in a pipeline that has passed its last checkpoint. */
  static boolean exist(Journal journal, int pipeline) {
    return journal.get(nameOf(pipeline, 0)).isPresent();
  }

  /** Adds what all writers have staged of one incoming table. */
  void addTo(StagedTable target, SinkTable incoming) {
    for (JsonNode post : byName.values()) {
      JsonNode state = post.path("tables").path(String.valueOf(incoming.number()));
      target.add(Json.map(state.path("staged"), JsonNode::asText), state.path("rows").asLong());
    }
  }

  long skipped() {
    return byName.values().stream().mapToLong(post -> post.path("skipped").asLong()).sum();
  }

  /** They are not removed, as a later pipeline tells by them that it is not the one to publish. */
  void empty() {
    byName.keySet().forEach(name -> journal.put(name, "{}"));
  }
}
