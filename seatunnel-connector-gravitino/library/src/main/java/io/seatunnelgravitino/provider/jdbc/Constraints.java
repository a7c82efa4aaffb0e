package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.model.TableId;
import java.util.List;
import java.util.stream.Collectors;

/** What a table's definition leaves out, and what decides how its rows can be changed. */
public final class Constraints {
  /** Those of the table, and those that point to it. */
  public final List<ForeignKey> foreignKeys;

  public final List<String> triggers;

  /** The columns that can be inserted and never updated. */
  public final List<String> fixedColumns;

  /** False if one key at most can keep a row out. */
  public final boolean hasSeveralUniqueKeys;

  /** The table in a statement that is to reach its rows, and none of another table. */
  public final String ownRows;

  public Constraints(
      List<ForeignKey> foreignKeys,
      List<String> triggers,
      List<String> fixedColumns,
      boolean hasSeveralUniqueKeys,
      String ownRows) {
    this.foreignKeys = foreignKeys;
    this.triggers = triggers;
    this.fixedColumns = fixedColumns;
    this.hasSeveralUniqueKeys = hasSeveralUniqueKeys;
    this.ownRows = ownRows;
  }

  /** The foreign keys by which the delete of one of this table's rows changes other rows. */
  List<ForeignKey> cascadesFrom(TableId id) {
    return foreignKeys.stream()
        .filter(key -> key.cascades && key.parent.equals(id))
        .collect(Collectors.toList());
  }
}
