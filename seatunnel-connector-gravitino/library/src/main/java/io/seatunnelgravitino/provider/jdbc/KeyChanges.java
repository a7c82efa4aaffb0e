package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.plan.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /**
   * The keys that have been deleted, and so are free for a later change even if a row still has
   * them.
   */
  private final Set<List<String>> deleted = new HashSet<>();

  private final Set<List<String>> deletedBeforeTheirChange = new HashSet<>();
  private @Nullable List<String> before;
  private boolean hasLoneHalf;

  KeyChanges(Dialect dialect, TablePlan plan) {
    this.dialect = dialect;
    this.plan = plan;
  }

  /** Takes the next row, with its key as constants. Inserts may be left out. */
  void add(RowKind kind, List<String> key) {
    if (kind == RowKind.UPDATE_AFTER && before != null && !before.equals(key)) {
      changes.add(Maps.immutableEntry(before, key));
      if (deleted.remove(key)) {
        deletedBeforeTheirChange.add(key);
      }
    } else if (kind == RowKind.DELETE) {
      deleted.add(key);
    }
    hasLoneHalf |= before != null && kind != RowKind.UPDATE_AFTER;
    before = kind == RowKind.UPDATE_BEFORE ? key : null;
  }

  /**
   * The engine routes each half of an update by its own key, so with replicas they can be parted.
   */
  void refuseIfSplit(Constraints constraints) {
    if ((hasLoneHalf || before != null) && !constraints.cascadesFrom(plan.id()).isEmpty()) {
      throw ConnectorException.about(
          plan.id(),
          ErrorCode.PLAN_REFUSED,
          "the old half of an update came without its new half, and as a delete it would cascade. Remove multi_table_sink_replica from the sink.");
    }
  }

  /** Moves the rows to their new keys, ahead of all other changes. */
  void apply(Connection connection) throws SQLException {
    if (changes.isEmpty()) {
      return;
    }
    Constraints constraints = dialect.publishing().constraints(connection, plan.id());
    if (constraints.foreignKeys.stream().noneMatch(key -> key.parent.equals(plan.id()))) {
      return;
    }
    for (Map.Entry<List<String>, List<String>> change : changes) {
      String oldRow = " WHERE " + equalities(change.getKey(), " AND ");
      String newRow = constraints.ownRows + " WHERE " + equalities(change.getValue(), " AND ");
      if (deletedBeforeTheirChange.contains(change.getValue())
          && Sql.finds(connection, constraints.ownRows + oldRow)) {
        Sql.update(connection, "DELETE FROM " + newRow);
      }
      // Otherwise the new key is taken only if the change has been applied before.
      if (!Sql.finds(connection, newRow)) {
        Sql.update(
            connection,
            "UPDATE "
                + constraints.ownRows
                + " SET "
                + equalities(change.getValue(), ", ")
                + oldRow);
      }
    }
  }

  private String equalities(List<String> constants, String separator) {
    return IntStream.range(0, constants.size())
        .mapToObj(i -> dialect.quote(plan.key().get(i)) + " = " + constants.get(i))
        .collect(Collectors.joining(separator));
  }
}
