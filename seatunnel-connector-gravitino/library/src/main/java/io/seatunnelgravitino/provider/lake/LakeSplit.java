package io.seatunnelgravitino.provider.lake;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceSplit;

/** One part of a table, and how many of its rows have been passed on. */
final class LakeSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  static final Serializer<LakeSplit> SERIALIZER =
      new Serializer<LakeSplit>() {
        @Override
        public byte[] serialize(LakeSplit split) {
          return Json.bytes(
              Checkpoints.newState()
                  .put("table", split.table)
                  .put("number", split.number)
                  .put("part", split.part)
                  .put("rowsDone", split.rowsDone));
        }

        @Override
        public LakeSplit deserialize(byte[] bytes) {
          JsonNode state = Checkpoints.read(bytes);
          return new LakeSplit(
              state.path("table").asText(),
              state.path("number").asInt(),
              state.path("part").asText(),
              state.path("rowsDone").asLong());
        }
      };

  final String table;
  final int number;
  final String part;
  final long rowsDone;

  LakeSplit(String table, int number, String part, long rowsDone) {
    this.table = table;
    this.number = number;
    this.part = part;
    this.rowsDone = rowsDone;
  }

  @Override
  public String splitId() {
    return table + " " + number;
  }
}
