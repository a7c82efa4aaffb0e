package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import java.util.ArrayList;
import java.util.List;

/** What one writer of a batch job has staged so far, and its part of a checkpoint. */
final class Backlog {
  final SinkTable table;
  final TableWriter writer;

  /** Has the writer bound to its target, which it is not if it got no row. */
  final WriterGroup.Step<?> binding;

  final List<String> staged = new ArrayList<>();
  long rows;

  /** How many of the staged items came from a checkpoint. */
  int restored;

  Backlog(SinkTable table, TableWriter writer, WriterGroup.Step<?> binding, List<JsonNode> states) {
    this.table = table;
    this.writer = writer;
    this.binding = binding;
    for (JsonNode state : states) {
      staged.addAll(Json.map(state.path("staged"), JsonNode::asText));
      rows += state.path("rows").asLong();
    }
    restored = staged.size();
  }

  /**
   * Takes from a checkpoint what the job had settled when it began.
   *
   * @param state missing where the job began under a release that ran its save modes first
   */
  static void resume(SinkTable table, JsonNode state, int writers) {
    table.setPublication(
        Publication.valueOf(state.path("publication").asText(Publication.ADD.name())));
    // The engine drops the state of the writers that a lower parallelism no longer has.
    if (state.has("staged") && state.path("writers").asInt() > writers) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has rows from "
              + state.path("writers")
              + " writers, and the job now has "
              + writers
              + ". Restore it with its former parallelism.");
    }
  }

  /** The state for a source that starts over, and so sends every row again. */
  ObjectNode emptyState() {
    return Json.object().put("publication", table.publication().name());
  }

  ObjectNode state(int writers) {
    ObjectNode state = emptyState().put("writers", writers).put("rows", rows);
    staged.forEach(state.putArray("staged")::add);
    return state;
  }
}
