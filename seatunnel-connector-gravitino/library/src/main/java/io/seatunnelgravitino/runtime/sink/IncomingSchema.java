package io.seatunnelgravitino.runtime.sink;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.MapMaker;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.runtime.zeta.SchemaEvents;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * The shape of the rows that reach one writer, as it changes, and its part of a checkpoint.
 *
 * <p>After a restore, a change-capture source goes on with the shape that it had at the checkpoint
 * and announces the rest. Any other source has the shape that the job was submitted with.
 */
public final class IncomingSchema {
  /**
   * Only one writer hears a source's changes, and after a restore another may get its rows. So the
   * writers on a node pool what they restored. Held weakly, it ends with the job.
   */
  private static final Map<String, AtomicReference<@Nullable JsonNode>> RESTORED =
      new MapMaker().weakValues().makeMap();

  private final SinkTable table;
  private final AtomicReference<@Nullable JsonNode> newestRestored;
  private TableDefinition current;
  private int changes;
  private List<String> lost = ImmutableList.of();
  private boolean unsettled;
  private boolean behindSource;

  public IncomingSchema(SinkTable table) {
    this.table = table;
    this.newestRestored =
        RESTORED.computeIfAbsent(table.submission(), key -> new AtomicReference<>());
    this.current = table.definition();
    this.unsettled =
        table.isStreaming() && GravitinoTableSchemaConvertor.stockDialect(table.incoming()) != null;
  }

  public void restore(JsonNode state) {
    if (unsettled) {
      newestRestored.updateAndGet(
          other -> other != null && changesIn(other) >= changesIn(state) ? other : state);
      adopt(requireNonNull(newestRestored.get()));
    } else {
      lost = TableJson.read(state).columnNames();
      lost.removeAll(current.columnNames());
    }
  }

  private static int changesIn(JsonNode state) {
    return state.path("changes").asInt();
  }

  private void adopt(JsonNode state) {
    changes = changesIn(state);
    current =
        TableJson.read(state)
            .mapColumns(
                column -> {
                  JsonNode origin = state.path("origins").path(column.name());
                  return column.withOrigin(origin.path(0).textValue(), origin.path(1).textValue());
                });
  }

  public JsonNode state() {
    JsonNode restored = newestRestored.get();
    if (unsettled && restored != null) {
      return restored;
    }
    // A writer that has seen no row knows nothing, and must not outvote one that has.
    ObjectNode state = TableJson.write(current).put("changes", unsettled ? -1 : changes);
    state.put("submission", table.submission());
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

  /** Whether nothing may be planned yet, as the target could be ahead of the shape or behind it. */
  public boolean isUnsettled() {
    return unsettled;
  }

  /** For when the first row or change arrives, by which time every writer has been restored. */
  public void settle(MetadataApplier keeper) {
    JsonNode restored = newestRestored.get();
    if (restored != null) {
      adopt(restored);
      boolean resubmitted = !restored.path("submission").asText().equals(table.submission());
      behindSource = resubmitted && changes >= 0 && SchemaEvents.engineForgetsHistory();
    } else if (!keeper
        .planner()
        .evolve(table.id(), current, keeper.load(), new Report())
        .changes()
        .isEmpty()) {
      // A fresh job has just evolved the target, so this one was restored, and its rows are older.
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          table.id()
              + ": the source's columns changed while the job was stopped, and the writer that knows the old ones"
              + " is on another node. Restore the job with parallelism = 1.");
    }
    changes = Math.max(changes, 0);
    unsettled = false;
  }

  /** Refuses a row that does not have the shape, or that its source cannot have read rightly. */
  public void check(SeaTunnelRow row) {
    if (behindSource && !current.columnNames().equals(table.definition().columnNames())) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          table.id()
              + ": while the job was stopped, rows were written to the source and then its columns changed. On SeaTunnel"
              + " 2.3.8 the source would read those rows by today's columns and misplace values. Start the job afresh.");
    }
    behindSource = false;
    if (row.getArity() != current.columnList().size()) {
      throw new ConnectorException(
          ErrorCode.PLAN_REFUSED,
          table.id()
              + ": a row has "
              + row.getArity()
              + " fields, and the source announced "
              + current.columnNames()
              + ".");
    }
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
      changes++;
      return events;
    } catch (Refusal refusal) {
      throw new ConnectorException(ErrorCode.PLAN_REFUSED, table.id() + ": " + refusal.reason());
    }
  }
}
