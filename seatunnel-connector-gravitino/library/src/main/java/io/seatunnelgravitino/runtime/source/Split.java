package io.seatunnelgravitino.runtime.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceSplit;

/** A piece of a source that one reader reads, and how far that reader has come. Immutable. */
public final class Split implements SourceSplit {
  public static final Serializer<Split> SERIALIZER =
      new Serializer<Split>() {
        @Override
        public byte[] serialize(Split split) {
          return Checkpoints.write(split.toJson());
        }

        @Override
        public Split deserialize(byte[] bytes) {
          return fromJson(Checkpoints.read(Checkpoints.Kind.SPLIT, bytes));
        }
      };

  /**
   * In a position: the snapshot that the split is read in, which does not outlast the job's tasks.
   */
  public static final String SNAPSHOT = "snapshot";

  /**
   * In a checkpoint, in place of a reader's splits: a restore is to read the whole source again.
   */
  static final Split START_OVER = new Split("start over", "", Json.object().put("startOver", true));

  private static final long serialVersionUID = 1L;

  private final String id;
  private final String table;
  private final ObjectNode position;

  /**
   * @param id unique within the source
   * @param table the id of the table that holds the rows; empty where they are not in a table
   * @param position whatever the provider needs to read the rows that are left
   */
  public Split(String id, String table, ObjectNode position) {
    this.id = id;
    this.table = table;
    this.position = position;
  }

  public static Split fromJson(JsonNode node) {
    return new Split(
        node.path("id").asText(), node.path("table").asText(), (ObjectNode) node.path("position"));
  }

  public ObjectNode toJson() {
    return Json.object().put("id", id).put("table", table).set("position", position);
  }

  @Override
  public String splitId() {
    return id;
  }

  public String table() {
    return table;
  }

  public JsonNode position(String name) {
    return position.path(name);
  }

  boolean isOfSnapshot() {
    return position.has(SNAPSHOT);
  }

  boolean isStartOver() {
    return position.has("startOver");
  }

  /** The same split, with one number of its position moved on. */
  public Split advance(String name, long value) {
    return new Split(id, table, position.deepCopy().put(name, value));
  }
}
