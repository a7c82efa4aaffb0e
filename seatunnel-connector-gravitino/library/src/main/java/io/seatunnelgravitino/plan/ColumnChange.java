package io.seatunnelgravitino.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.Optional;
import org.apache.gravitino.rel.TableChange;

/** One step that takes an existing table towards the incoming schema. */
public final class ColumnChange {
  public enum Kind {
    ADD,
    WIDEN,
    RELAX,
    RENAME,
    DROP
  }

  private final Kind kind;
  private final ColumnDefinition before;
  private final ColumnDefinition after;

  /** For ADD and DROP, before and after are the same column. */
  public ColumnChange(Kind kind, ColumnDefinition before, ColumnDefinition after) {
    this.kind = kind;
    this.before = before;
    this.after = after;
  }

  public Kind kind() {
    return kind;
  }

  public ColumnDefinition before() {
    return before;
  }

  public ColumnDefinition after() {
    return after;
  }

  /** The plain request for this change, with the column in the form that is to be sent. */
  public TableChange toRequest(ColumnDefinition sent) {
    String[] field = {before.name()};
    switch (kind) {
      case ADD:
        return TableChange.addColumn(
            field,
            sent.dataType(),
            sent.comment(),
            null,
            sent.nullable(),
            false,
            sent.defaultValue());
      case WIDEN:
        return TableChange.updateColumnType(field, sent.dataType());
      case RELAX:
        return TableChange.updateColumnNullability(field, true);
      case RENAME:
        return TableChange.renameColumn(field, after.name());
      default:
        return TableChange.deleteColumn(field, true);
    }
  }

  /** Whether the table has this change, whoever made it. */
  public boolean isDoneIn(TableDefinition table) {
    Optional<ColumnDefinition> column = table.column(after.name());
    switch (kind) {
      case WIDEN:
        return column.isPresent() && Capacity.holds(column.get().dataType(), after.dataType());
      case RELAX:
        return column.isPresent() && column.get().nullable();
      default:
        return column.isPresent() != (kind == Kind.DROP);
    }
  }

  TableDefinition applyTo(TableDefinition table) {
    ColumnEvent event =
        new ColumnEvent(before.name(), kind == Kind.DROP ? null : after, ColumnEvent.IN_PLACE);
    return kind == Kind.ADD
        ? table.withColumns(
            Lists.newArrayList(Iterables.concat(table.columnList(), ImmutableList.of(after))))
        : event.applyTo(table);
  }

  @Override
  public String toString() {
    switch (kind) {
      case ADD:
        return "add column " + after;
      case WIDEN:
        return "widen column " + before + " to " + after.typeLabel();
      case RELAX:
        return "allow NULL in column " + before.name();
      case RENAME:
        return "rename column " + before.name() + " to " + after.name();
      default:
        return "drop column " + before.name();
    }
  }
}
