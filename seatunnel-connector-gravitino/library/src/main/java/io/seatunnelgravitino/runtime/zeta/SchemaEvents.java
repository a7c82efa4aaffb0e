package io.seatunnelgravitino.runtime.zeta;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.jspecify.annotations.Nullable;

/**
 * The engine's schema-change events. Their classes moved between 2.3.8 and 2.3.13 but kept their
 * names and getters, so they are met by name, here and in {@link WriterProxy}.
 */
public final class SchemaEvents {
  private SchemaEvents() {}

  /** Whether this is 2.3.8, whose change-capture sources keep no history of their tables. */
  public static boolean engineForgetsHistory() {
    return SinkWriter.class.getResource(
            "/org/apache/seatunnel/api/table/event/SchemaChangeEvent.class")
        != null;
  }

  /**
   * The table that a restored source says its rows now have, if the event is of that kind.
   * SeaTunnel 3 sends one before the first row; it asks for no change to the target.
   */
  public static Optional<CatalogTable> restoredTable(Object event) {
    return event.getClass().getSimpleName().equals("RestoreTableSchemaEvent")
        ? Optional.of((CatalogTable) requireNonNull(get(event, "getRestoredTable")))
        : Optional.empty();
  }

  /**
   * What an event says about a table that has these columns so far; nothing if no row is affected.
   */
  public static List<ColumnEvent> read(
      Object event, TableDefinition table, Function<Column, ColumnDefinition> restore) {
    String kind = event.getClass().getSimpleName();
    switch (kind) {
      case "AlterTableColumnsEvent":
        List<ColumnEvent> all = new ArrayList<>();
        for (Object part : (List<?>) requireNonNull(get(event, "getEvents"))) {
          all.addAll(read(part, table, restore));
        }
        return all;
      case "AlterTableCommentEvent":
      case "AlterColumnCommentEvent":
      case "FlushEvent":
        return ImmutableList.of();
      case "AlterTableDropColumnEvent":
        return ImmutableList.of(ColumnEvent.drop((String) requireNonNull(get(event, "getColumn"))));
      case "AlterTableAddColumnEvent":
      case "AlterTableModifyColumnEvent":
      case "AlterTableChangeColumnEvent":
        Column column = (Column) requireNonNull(get(event, "getColumn"));
        String oldName = kind.contains("Change") ? (String) get(event, "getOldColumn") : null;
        // A bare rename comes without a type.
        ColumnDefinition definition =
            column.getDataType() == null && oldName != null
                ? table
                    .select(ImmutableList.of(oldName))
                    .columnList()
                    .get(0)
                    .withName(column.getName())
                : restore.apply(column);
        return ImmutableList.of(new ColumnEvent(oldName, definition, position(event)));
      default:
        throw new Refusal("the source sent a change that this sink cannot follow: " + kind + ".");
    }
  }

  private static String position(Object event) {
    String after = (String) get(event, "getAfterColumn");
    if (Boolean.TRUE.equals(get(event, "isFirst"))) {
      return ColumnEvent.FIRST;
    }
    return after == null ? ColumnEvent.IN_PLACE : after;
  }

  private static @Nullable Object get(Object event, String getter) {
    try {
      return event.getClass().getMethod(getter).invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This SeaTunnel's " + event.getClass() + " has changed", e);
    }
  }
}
