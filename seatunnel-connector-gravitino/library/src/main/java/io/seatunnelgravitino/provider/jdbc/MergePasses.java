package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies a block's merges. A foreign key's ON DELETE or ON UPDATE action may reach rows of another
 * of its tables that were right already, so those tables are merged again until nothing changes.
 */
final class MergePasses {
  private MergePasses() {}

  static Map<TableId, RowCounts> apply(
      Connection connection, Publishing database, List<Merge> merges) throws SQLException {
    Set<TableId> changing = new HashSet<>();
    merges.stream()
        .filter(merge -> !merge.targetIsEmpty)
        .forEach(merge -> changing.add(merge.plan.id()));
    List<Merge> reached = new ArrayList<>(merges);
    reached.removeIf(
        merge ->
            merge.constraints.foreignKeys.stream()
                .noneMatch(
                    key ->
                        key.hasAction
                            && key.child.equals(merge.plan.id())
                            && changing.contains(key.parent)));
    // Rows that are only appended cannot be merged twice, so they come last unless others need
    // them.
    List<Merge> last = new ArrayList<>(reached);
    last.removeIf(merge -> merge.isRepeatable() || merge.isParent());
    reached.removeIf(merge -> !merge.isRepeatable());
    List<Merge> first = new ArrayList<>(merges);
    first.removeAll(last);

    Map<TableId, RowCounts> counts = new HashMap<>(database.merge(connection, first));
    List<Merge> again = Lists.newArrayList(Lists.transform(reached, Merge::again));
    // Each pass mends one more generation of children. A trigger can keep rows different for ever.
    for (int pass = 0; pass < again.size(); pass++) {
      if (database.merge(connection, again).values().stream().allMatch(RowCounts::isNone)) {
        break;
      }
    }
    counts.putAll(database.merge(connection, last));
    return counts;
  }
}
