package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.util.List;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceSplit;

/** A range of one table's rows. */
final class JdbcSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  /** Ranges start small, so that small tables spread too, and grow to keep their number down. */
  private static final int FIRST_RANGE_ROWS = 10_000;

  private static final int MAX_RANGE_ROWS = 320_000;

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

  /** An SQL condition; empty for all rows. Until it is cut, it has no upper bound. */
  final String range;

  /** The size of the next range to cut off this one; 0 once it is to be read whole. */
  final int cutAfterRows;

  private JdbcSplit(String table, String range, int cutAfterRows) {
    this.table = table;
    this.range = range;
    this.cutAfterRows = cutAfterRows;
  }

  /** All rows of a table, not yet cut. */
  static JdbcSplit of(String table) {
    return new JdbcSplit(table, "", FIRST_RANGE_ROWS);
  }

  boolean isCut() {
    return cutAfterRows == 0;
  }

  JdbcSplit whole() {
    return new JdbcSplit(table, range, 0);
  }

  /** The rows up to a value of the column, and the rest. */
  List<JdbcSplit> cutAt(String column, String value) {
    return ImmutableList.of(
        new JdbcSplit(table, (range.isEmpty() ? "" : range + " AND ") + column + " <= " + value, 0),
        new JdbcSplit(table, column + " > " + value, Math.min(2 * cutAfterRows, MAX_RANGE_ROWS)));
  }

  static JdbcSplit read(JsonNode node) {
    return new JdbcSplit(
        node.path("table").asText(),
        node.path("range").asText(),
        node.path("cutAfterRows").asInt());
  }

  ObjectNode writeTo(ObjectNode node) {
    node.put("table", table).put("range", range);
    return isCut() ? node : node.put("cutAfterRows", cutAfterRows);
  }

  @Override
  public String splitId() {
    return table + " " + range;
  }
}
