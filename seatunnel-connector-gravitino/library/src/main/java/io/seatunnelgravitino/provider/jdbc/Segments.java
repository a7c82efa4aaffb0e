package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.seatunnelgravitino.model.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Which of a stage's rows count. Each writer numbers its rows, and a checkpoint holds the numbers
 * that it covers. Rows that an attempt wrote after its last checkpoint are in no segment.
 */
final class Segments {
  private final Map<Long, RangeSet<Long>> byRank = new TreeMap<>();
  private final Set<String> transactions = new HashSet<>();
  private long rows;
  private boolean hasChanges;

  Segments(List<String> items) {
    for (String item : items) {
      JsonNode segment = Json.parse(item.getBytes(UTF_8));
      if (segment.has("transaction")) {
        transactions.add(segment.path("transaction").asText());
      } else {
        long from = segment.path("from").asLong();
        long to = segment.path("to").asLong();
        byRank
            .computeIfAbsent(segment.path("rank").asLong(), rank -> TreeRangeSet.create())
            .add(Range.closedOpen(from, to));
        rows += to - from;
        hasChanges |= segment.path("changes").asBoolean();
      }
    }
  }

  static String item(long rank, long from, long to, boolean hasChanges) {
    return Json.object()
        .put("rank", rank)
        .put("from", from)
        .put("to", to)
        .put("changes", hasChanges)
        .toString();
  }

  /** Says that rows are held in an open transaction, and are lost with it. */
  static String heldIn(String transaction) {
    return Json.object().put("transaction", transaction).toString();
  }

  long rows() {
    return rows;
  }

  /** Whether any row is an update or a delete. */
  boolean hasChanges() {
    return hasChanges;
  }

  boolean needsOtherTransactionThan(String open) {
    return transactions.stream().anyMatch(transaction -> !transaction.equals(open));
  }

  /** True of the stage's rows that count. */
  String condition() {
    StringJoiner any = new StringJoiner(" OR ", "(", ")").setEmptyValue("FALSE");
    byRank.forEach(
        (rank, ranges) ->
            ranges
                .asRanges()
                .forEach(
                    range ->
                        any.add(
                            String.format(
                                Locale.ROOT,
                                "%s = %d AND %s >= %d AND %<s < %d",
                                Stage.RANK,
                                rank,
                                Stage.POSITION,
                                range.lowerEndpoint(),
                                range.upperEndpoint()))));
    return any.toString();
  }
}
