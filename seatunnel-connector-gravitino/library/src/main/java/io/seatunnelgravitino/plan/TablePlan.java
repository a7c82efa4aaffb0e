package io.seatunnelgravitino.plan;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.List;

/** What one target table needs, and how the incoming rows go into it. */
public final class TablePlan {
  private final TableId id;
  private final TableDefinition table;
  private final boolean creates;
  private final List<ColumnChange> changes;
  private final List<ColumnMapping> mappings;
  private final List<String> key;

  TablePlan(
      TableId id,
      TableDefinition table,
      boolean creates,
      List<ColumnChange> changes,
      List<ColumnMapping> mappings,
      List<String> key) {
    this.id = id;
    this.table = table;
    this.creates = creates;
    this.changes = ImmutableList.copyOf(changes);
    this.mappings = ImmutableList.copyOf(mappings);
    this.key = ImmutableList.copyOf(key);
  }

  public TableId id() {
    return id;
  }

  /** The table as it will be. */
  public TableDefinition table() {
    return table;
  }

  public boolean creates() {
    return creates;
  }

  /** In the order in which they are to be made. */
  public List<ColumnChange> changes() {
    return changes;
  }

  /** In the order of the incoming fields. A field that is not written has none. */
  public List<ColumnMapping> mappings() {
    return mappings;
  }

  /** The target columns by which rows are matched; empty where rows are only appended. */
  public List<String> key() {
    return key;
  }
}
