package io.seatunnelgravitino.runtime.checkpoint;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Shorts;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Map;

/**
 * Reads checkpoint format 1, in which databases and lakes kept JSON of their own, and topics, files
 * and stock connectors kept Java-serialized objects.
 */
@SuppressWarnings({
  "serial",
  "NullAway.Init",
  "UnusedVariable"
}) // The stream fills the mirrors' fields.
final class Format1 {
  private static final String PACKAGE = "io.seatunnelgravitino.";

  /** Each class of that time, with one that has the same fields. */
  private static final Map<String, Class<?>> MIRRORS =
      ImmutableMap.<String, Class<?>>builder()
          .put("split.SplitDealer$State", AssignerState.class)
          .put("files.FileSplit", FileSplit.class)
          .put("files.FileSink$Finished", Format1StagedFiles.class)
          .put("kafka.PartitionSplit", PartitionSplit.class)
          .put("kafka.Partition", Partition.class)
          .put("lake.LakeSplit", LakeSplit.class)
          .put("stock.StockEnumerator$State", StockTables.class)
          .put("stock.TableEnumerator$Progress", StockProgress.class)
          .put("stock.StockSplit", StockSplit.class)
          .put("stock.StockState", Format1StockState.class)
          .build();

  /** Makes trees of the mirrors' fields. */
  private static final ObjectMapper FIELDS =
      new ObjectMapper().setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);

  private Format1() {}

  static boolean isJavaObject(byte[] bytes) {
    return bytes.length > 1 && Shorts.fromByteArray(bytes) == ObjectInputStream.STREAM_MAGIC;
  }

  /** The object's fields as JSON. */
  static JsonNode readJavaObject(byte[] bytes) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected ObjectStreamClass readClassDescriptor()
              throws IOException, ClassNotFoundException {
            ObjectStreamClass written = super.readClassDescriptor();
            Class<?> mirror = MIRRORS.get(written.getName().replace(PACKAGE, ""));
            return mirror == null ? written : ObjectStreamClass.lookup(mirror);
          }
        }) {
      Object state = in.readObject();
      return state instanceof byte[]
          ? Json.parse((byte[]) state)
          : FIELDS.<ObjectNode>valueToTree(state).put("format", 1);
    } catch (IOException | ClassNotFoundException e) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE, "the checkpoint cannot be read: " + e, e);
    }
  }

  static JsonNode upgrade(Checkpoints.Kind kind, JsonNode old) {
    switch (kind) {
      case ENUMERATOR:
        return old.has("tables") ? stockEnumerator(old.path("tables")) : enumerator(old);
      case SPLIT:
        return split(old);
      case WRITER:
        return writer(old);
      default:
        return commit(old);
    }
  }

  private static JsonNode enumerator(JsonNode old) {
    ObjectNode state = Json.object();
    // Only a database source named the tables that it had split.
    state.set("planned", old.path("started").asBoolean() ? Json.array("*") : old.path("split"));
    JsonNode splits = old.has("undealt") ? old.path("undealt") : old.path("unassigned");
    state.putArray("unassigned").addAll(Json.map(splits, Format1::split));
    return state;
  }

  /** A stock source never had more than one table. */
  private static JsonNode stockEnumerator(JsonNode tables) {
    JsonNode old = tables.elements().next();
    ObjectNode state =
        stockState(old.path("stock")).put("allAssigned", old.path("allHandedOut").asBoolean());
    ObjectNode unassigned = state.putObject("unassigned");
    old.path("takenBack")
        .properties()
        .forEach(
            reader ->
                unassigned
                    .putArray(reader.getKey())
                    .addAll(Json.map(reader.getValue(), Format1::split)));
    return state;
  }

  private static ObjectNode stockState(JsonNode resolved) {
    return ((ObjectNode) Json.parse(((BinaryNode) resolved).binaryValue())).retain("stock");
  }

  private static JsonNode split(JsonNode old) {
    String table = old.path("table").asText();
    ObjectNode position = old.deepCopy();
    String id;
    if (old.has("range")) {
      id = table + " " + old.path("range").asText();
      position.retain("range");
    } else if (old.has("part")) {
      id = table + " " + old.path("number").asText();
      position.retain("part", "rowsDone");
    } else if (old.has("path")) {
      id = old.path("path").asText();
      position.retain("length", "recordsDone");
    } else if (old.has("partition")) {
      id = old.at("/partition/topic").asText() + "-" + old.at("/partition/number").asText();
      position.retain("next", "end");
    } else {
      id = old.path("id").asText();
      position = stockState(old.path("state"));
    }
    return Json.object().put("id", id).put("table", table).set("position", position);
  }

  private static JsonNode writer(JsonNode old) {
    ObjectNode state = Json.object();
    ObjectNode target = state.putObject("target");
    if (old.has("transaction")) {
      target.set("transaction", old.path("transaction"));
    } else if (old.has("stock")) {
      target.putArray("stock").add(old.path("stock"));
    }
    // A lake's writer kept only the names of its columns.
    ArrayNode columns = state.putObject("rows").putArray("columns");
    old.path("columns").forEach(name -> columns.addObject().set("name", name));
    return old.has("rows") ? state.set("rows", old.path("rows")) : state;
  }

  private static JsonNode commit(JsonNode old) {
    ObjectNode state = old.<ObjectNode>deepCopy().retain("id", "time");
    return state.set(
        "staged", old.has("stock") ? Json.array(old.path("stock").asText()) : old.path("files"));
  }

  private static final class AssignerState implements Serializable {
    int formatVersion;
    boolean started;
    Object undealt;
  }

  private static final class FileSplit implements Serializable {
    int formatVersion;
    String path;
    long length;
    long recordsDone;
  }

  private static final class PartitionSplit implements Serializable {
    int formatVersion;
    Object partition;
    long next;
    long end;
  }

  private static final class Partition implements Serializable {
    String topic;
    int number;
  }

  private static final class LakeSplit implements Serializable {
    String table;
    int number;
    String part;
    long rowsDone;
  }

  private static final class StockTables implements Serializable {
    Object tables;
  }

  private static final class StockProgress implements Serializable {
    Object stock;
    boolean allHandedOut;
    Object takenBack;
  }

  private static final class StockSplit implements Serializable {
    String tableId;
    String id;
    Object state;
  }
}
