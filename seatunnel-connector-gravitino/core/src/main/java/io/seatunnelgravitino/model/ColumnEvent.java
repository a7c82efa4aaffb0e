package io.seatunnelgravitino.model;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change that a source announces: a column came, went, or has a new name or definition. */
public final class ColumnEvent {
  /** The position of a column that stays where it is, or is added at the end. */
  public static final String IN_PLACE = "\0in place";

  /** The position before all columns. Any other position is the name of the column to follow. */
  public static final String FIRST = "\0first";

  private final @Nullable String oldName;
  private final @Nullable ColumnDefinition column;
  private final String position;

  /** With no old name the column is new; with no column, the old one is dropped. */
  public ColumnEvent(@Nullable String oldName, @Nullable ColumnDefinition column, String position) {
    this.oldName = oldName;
    this.column = column;
    this.position = position;
  }

  public static ColumnEvent drop(String name) {
    return new ColumnEvent(name, null, IN_PLACE);
  }

  public @Nullable String oldName() {
    return oldName;
  }

  public @Nullable String newName() {
    return column == null ? null : column.name();
  }

  /** The table after the change. An event that it has had already changes nothing. */
  public TableDefinition applyTo(TableDefinition table) {
    List<ColumnDefinition> columns = new ArrayList<>(table.columnList());
    int at = indexOf(columns, oldName);
    at = at >= 0 ? at : indexOf(columns, newName());
    String replaced = at >= 0 ? columns.remove(at).name() : null;
    if (column == null) {
      return table.select(Lists.transform(columns, ColumnDefinition::name));
    }
    if (!position.equals(IN_PLACE)) {
      at = position.equals(FIRST) ? 0 : indexOf(columns, position) + 1;
    }
    columns.add(at >= 0 ? at : columns.size(), column);
    String name = column.name();
    return table.renameInKeys(key -> key.equals(replaced) ? name : key).withColumns(columns);
  }

  /** DDL need not spell a name in the case that the table has it. */
  private static int indexOf(List<ColumnDefinition> columns, @Nullable String name) {
    int exact = Iterables.indexOf(columns, column -> column.name().equals(name));
    return exact >= 0
        ? exact
        : Iterables.indexOf(columns, column -> column.name().equalsIgnoreCase(name));
  }
}
