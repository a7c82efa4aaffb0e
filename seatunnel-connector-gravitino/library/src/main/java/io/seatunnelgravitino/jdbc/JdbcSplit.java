package io.seatunnelgravitino.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.backend.Checkpoints;
import io.seatunnelgravitino.json.Json;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceSplit;

/** A range of one table's rows. */
final class JdbcSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  static final Serializer<JdbcSplit> SERIALIZER =
      new Serializer<JdbcSplit>() {
        @Override
        public byte[] serialize(JdbcSplit split) {
          return Json.bytes(split.writeTo(Checkpoints.newState()));
        }

        @Override
        public JdbcSplit deserialize(byte[] bytes) {
          return read(Checkpoints.read(bytes));
        }
      };

  final String table;

  /** An SQL condition; empty for all rows. */
  final String range;

  JdbcSplit(String table, String range) {
    this.table = table;
    this.range = range;
  }

  static JdbcSplit read(JsonNode node) {
    return new JdbcSplit(node.path("table").asText(), node.path("range").asText());
  }

  ObjectNode writeTo(ObjectNode node) {
    return node.put("table", table).put("range", range);
  }

  @Override
  public String splitId() {
    return table + " " + range;
  }
}
