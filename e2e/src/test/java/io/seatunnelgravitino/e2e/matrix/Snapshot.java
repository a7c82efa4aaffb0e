package io.seatunnelgravitino.e2e.matrix;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A table as read by something other than the connector.
 *
 * @param key the primary key's columns in order; none where the system keeps no keys
 * @param rows the values as text or null, in any order; a list is JSON or a PostgreSQL array
 */
public record Snapshot(List<Column> columns, List<String> key, List<List<String>> rows) {
  /** For a list, the kind is that of its elements. */
  public record Column(String name, Kind kind, boolean list) {}

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The first way in which a copy departs from this table. Columns are paired by position. */
  public Optional<String> differenceTo(Snapshot copy, boolean sameNames) {
    if (sameNames ? !names().equals(copy.names()) : columns.size() != copy.columns.size()) {
      return Optional.of("the columns are " + copy.names());
    }
    if (sameNames && !copy.key.isEmpty() && !copy.key.equals(key)) {
      return Optional.of("the key is " + copy.key);
    }
    return strayRowIn(copy)
        .or(
            () ->
                copy.rows.size() == rows.size()
                    ? Optional.empty()
                    : Optional.of(copy.rows.size() + " of " + rows.size() + " rows arrived"));
  }

  /** A row of the copy that this table does not have, or not that often. */
  Optional<String> strayRowIn(Snapshot copy) {
    Map<List<String>, Integer> unmatched = new LinkedHashMap<>();
    rows.forEach(row -> unmatched.merge(spell(row, this), 1, Integer::sum));
    List<List<String>> strays = new ArrayList<>();
    for (List<String> row : copy.rows) {
      if (unmatched.merge(spell(row, copy), -1, Integer::sum) < 0) {
        strays.add(spell(row, copy));
      }
    }
    unmatched.values().removeIf(count -> count <= 0);
    return strays.stream()
        .findFirst()
        .map(row -> "got %.300s, missed %.300s".formatted(row, unmatched.keySet()));
  }

  private List<String> spell(List<String> row, Snapshot holder) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> Spelling.of(columns.get(i), holder.columns.get(i).kind(), row.get(i)))
        .toList();
  }
}
