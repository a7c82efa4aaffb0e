package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.plan.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Updates that give a row another key. They come as a removal and a new row. Applied so, they would
 * delete the row's children, where the source only changed their foreign key.
 */
final class KeyChanges {
  private final Dialect dialect;
  private final TablePlan plan;
  private final List<Map.Entry<List<String>, List<String>>> changes = new ArrayList<>();
  private @Nullable List<String> before;

  KeyChanges(Dialect dialect, TablePlan plan) {
    this.dialect = dialect;
    this.plan = plan;
  }

  /** Takes the next half of an update, with its key as constants. */
  void add(RowKind kind, List<String> key) {
    if (kind == RowKind.UPDATE_AFTER && before != null && !before.equals(key)) {
      changes.add(Maps.immutableEntry(before, key));
    }
    before = kind == RowKind.UPDATE_BEFORE ? key : null;
  }

  /** Moves the rows to their new keys, ahead of all other changes. Returns how many there were. */
  long apply(Connection connection) throws SQLException {
    if (changes.isEmpty()) {
      return 0;
    }
    Constraints constraints = dialect.publishing().constraints(connection, plan.id());
    if (constraints.foreignKeys.stream().noneMatch(key -> key.parent.equals(plan.id()))) {
      return 0;
    }
    long moved = 0;
    for (Map.Entry<List<String>, List<String>> change : changes) {
      // The new key is taken if the change has been applied before.
      if (!Sql.finds(
          connection, constraints.ownRows + " WHERE " + equalities(change.getValue(), " AND "))) {
        moved +=
            Sql.update(
                connection,
                "UPDATE "
                    + constraints.ownRows
                    + " SET "
                    + equalities(change.getValue(), ", ")
                    + " WHERE "
                    + equalities(change.getKey(), " AND "));
      }
    }
    return moved;
  }

  private String equalities(List<String> constants, String separator) {
    return IntStream.range(0, constants.size())
        .mapToObj(i -> dialect.quote(plan.key().get(i)) + " = " + constants.get(i))
        .collect(Collectors.joining(separator));
  }
}
