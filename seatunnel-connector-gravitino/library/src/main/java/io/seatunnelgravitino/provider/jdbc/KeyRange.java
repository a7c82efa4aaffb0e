package io.seatunnelgravitino.provider.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.source.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a table, as a split holds them: ready to be read, or still to be cut. */
final class KeyRange {
  /** Ranges start small, so that small tables spread too, and grow to keep their number down. */
  private static final int FIRST_ROWS = 10_000;

  private static final int MAX_ROWS = 320_000;

  /** Empty for all rows. */
  final String condition;

  /** How many rows the next cut takes off its start; 0 once it is ready. */
  final int nextRows;

  /** The part of the condition that is not about the key, and that every piece keeps. */
  private final String wanted;

  /** Whether it goes by where rows are stored, which holds only within one snapshot. */
  final boolean isPhysical;

  private KeyRange(String condition, int nextRows, String wanted) {
    this(condition, nextRows, wanted, false);
  }

  private KeyRange(String condition, int nextRows, String wanted, boolean isPhysical) {
    this.isPhysical = isPhysical;
    this.condition = condition;
    this.nextRows = nextRows;
    this.wanted = wanted;
  }

  static KeyRange uncut(String wanted) {
    return new KeyRange(wanted, FIRST_ROWS, wanted);
  }

  static KeyRange of(Split split) {
    return new KeyRange(
        split.position("range").asText(),
        split.position("nextRows").asInt(),
        split.position("wanted").asText(),
        split.position("physical").asBoolean());
  }

  /**
   * @param snapshot how to join it, and what it has; null for a range that is read as it is when
   *     its turn comes
   */
  Split toSplit(TableId table, @Nullable JsonNode snapshot) {
    ObjectNode position = Json.object().put("range", condition);
    if (snapshot != null) {
      position.set(Split.SNAPSHOT, snapshot);
    }
    if (isPhysical) {
      position.put("physical", true);
    }
    if (!isReady()) {
      position.put("nextRows", nextRows).put("wanted", wanted);
    }
    return new Split(table + " " + condition, table.toString(), position);
  }

  boolean isReady() {
    return nextRows == 0;
  }

  KeyRange whole() {
    return new KeyRange(condition, 0, "");
  }

  /** The rows that are stored in one part of the table. */
  KeyRange storedAt(String place) {
    return new KeyRange(Sql.allOf(condition, place), 0, "", true);
  }

  /** The rows up to this value of the column, which are ready, and the rest. */
  List<KeyRange> cutAt(String column, String value) {
    return ImmutableList.of(
        new KeyRange(Sql.allOf(condition, column + " <= " + value), 0, ""),
        new KeyRange(
            Sql.allOf(wanted, column + " > " + value), Math.min(2 * nextRows, MAX_ROWS), wanted));
  }
}
