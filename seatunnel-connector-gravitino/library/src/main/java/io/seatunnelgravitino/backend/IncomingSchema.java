package io.seatunnelgravitino.backend;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.engine.SchemaEvents;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.json.TableJson;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.Planner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The shape of the rows that reach one writer, as it changes, and its part of a checkpoint. */
public final class IncomingSchema {
  private final SinkTable table;
  private TableDefinition current;
  private List<String> lost = ImmutableList.of();
  private boolean mayBeStale;

  public IncomingSchema(SinkTable table) {
    this.table = table;
    this.current = table.definition();
  }

  /**
   * A change-capture source goes on with the shape that it had at the checkpoint, and announces the
   * rest. Any other source has the shape that the job was submitted with.
   */
  public void restore(JsonNode state) {
    TableDefinition saved =
        TableJson.read(state)
            .mapColumns(
                column -> {
                  JsonNode origin = state.path("origins").path(column.name());
                  return column.withOrigin(origin.path(0).textValue(), origin.path(1).textValue());
                });
    if (table.isStreaming()
        && GravitinoTableSchemaConvertor.stockDialect(table.incoming()) != null) {
      current = saved;
      mayBeStale = true;
    } else {
      lost = new ArrayList<>(saved.columnNames());
      lost.removeAll(current.columnNames());
    }
  }

  public JsonNode state() {
    ObjectNode state = TableJson.write(current);
    ObjectNode origins = state.putObject("origins");
    for (ColumnDefinition column : current.columnList()) {
      if (column.dialect() != null) {
        origins.putArray(column.name()).add(column.dialect()).add(column.nativeType());
      }
    }
    return state;
  }

  public TableDefinition current() {
    return current;
  }

  /** Columns that the rows had at the checkpoint and no longer have. */
  public List<String> lost() {
    return lost;
  }

  /**
   * Whether the shape comes from a checkpoint, and the target may be ahead of it. Then nothing must
   * be planned for it until the source has sent a row or a change.
   */
  public boolean mayBeStale() {
    return mayBeStale;
  }

  /**
   * For the first row after a restore. A change reaches only the writer of one reader, and that
   * reader's work may now feed a writer that never heard of it.
   */
  public void settle(int fields, TableDefinition target, Planner planner) {
    for (TableDefinition shape : Arrays.asList(current, table.definition())) {
      if (shape.columnList().size() == fields
          && planner.evolve(table.id(), shape, target, new Report()).changes().isEmpty()) {
        current = shape;
        mayBeStale = false;
        return;
      }
    }
    throw new ConnectorException(
        ErrorCode.CANNOT_RESTORE,
        table.id()
            + ": the rows have "
            + fields
            + " fields, and neither the columns of the checkpoint nor those of the job"
            + " fit them and the target. Restore the job from a savepoint, so that it reads the source's columns again.");
  }

  /** Takes the change on, and returns it for the planner. */
  public List<ColumnEvent> apply(Object engineEvent) {
    try {
      List<ColumnEvent> events =
          SchemaEvents.read(
              engineEvent,
              current,
              column -> GravitinoTableSchemaConvertor.toGravitino(column, table.incoming()));
      for (ColumnEvent event : events) {
        current = event.applyTo(current);
      }
      mayBeStale = false;
      return events;
    } catch (Refusal refusal) {
      throw new ConnectorException(ErrorCode.PLAN_REFUSED, table.id() + ": " + refusal.reason());
    }
  }
}
