package io.seatunnelgravitino.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.gravitino.TableJson;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.runtime.zeta.ClusterMap;
import io.seatunnelgravitino.runtime.zeta.SchemaEvents;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * The columns of the rows that reach one writer, as they change, and their part of a checkpoint.
 *
 * <p>After a restore, a change-capture source goes on with the columns that it had at the
 * checkpoint, and announces the rest. Any other source has those that the job was submitted with.
 */
final class IncomingSchema {
  private final SinkTable table;
  private final StockInstants instants;

  /**
   * Only one writer hears a source's changes, and after a restore another, on any node, may get its
   * rows. So each writer offers what it restored here, and all take the one with the most changes.
   */
  private final Supplier<ClusterMap> cluster;

  private TableDefinition current;
  private @Nullable JsonNode restored;
  private boolean askedCluster;
  private int changes;
  private List<String> lost = ImmutableList.of();
  private boolean unsettled;
  private boolean behindSource;
  private boolean firstRow = true;

  IncomingSchema(SinkTable table, Supplier<ClusterMap> cluster) {
    this.table = table;
    this.instants = table.stockInstants();
    this.cluster = Suppliers.memoize(cluster::get);
    this.current = table.definition();
    this.unsettled =
        table.isStreaming() && GravitinoTableSchemaConvertor.stockDialect(table.incoming()) != null;
  }

  void restore(JsonNode state) {
    if (!unsettled) {
      lost = Json.map(state.path("columns"), column -> column.path("name").asText());
      lost.removeAll(current.columnNames());
    } else if (state.has("changes")) {
      cluster
          .get()
          .keepGreatest(
              table.submission(),
              state.toString(),
              Comparator.comparingInt(text -> changesIn(parse(text))));
      if (restored == null || changesIn(state) > changesIn(restored)) {
        restored = state;
        // So that the key's position, which the engine asks for next, is that of the rows to come.
        adopt(state);
      }
    }
  }

  private static JsonNode parse(String text) {
    return Json.parse(text.getBytes(UTF_8));
  }

  private static int changesIn(JsonNode state) {
    return state.path("changes").asInt();
  }

  /** For the first row, change or checkpoint, by which time every writer has been restored. */
  private @Nullable JsonNode newestRestored() {
    if (!askedCluster) {
      cluster.get().get(table.submission()).ifPresent(text -> restored = parse(text));
      askedCluster = true;
    }
    return restored;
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

  JsonNode state() {
    JsonNode newest = unsettled ? newestRestored() : null;
    if (newest != null) {
      return newest;
    }
    // A writer that has seen no row knows nothing, so its state must lose against any other.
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

  TableDefinition current() {
    return current;
  }

  /** Columns that the rows had at the checkpoint and no longer have. */
  List<String> lost() {
    return lost;
  }

  /** Whether the columns are not yet known, as a change-capture source has sent nothing so far. */
  boolean isUnsettled() {
    return unsettled;
  }

  /**
   * For when the first row or change arrives. Returns whether the columns are other than was
   * thought.
   */
  boolean settle() {
    TableDefinition before = current;
    JsonNode newest = newestRestored();
    if (newest != null) {
      adopt(newest);
      boolean resubmitted = !newest.path("submission").asText().equals(table.submission());
      behindSource = resubmitted && changes >= 0 && SchemaEvents.engineForgetsHistory();
    }
    changes = Math.max(changes, 0);
    unsettled = false;
    return differs(before);
  }

  private boolean differs(TableDefinition other) {
    return !current.columnList().toString().equals(other.columnList().toString());
  }

  /**
   * A row's values. Refuses a row that has other columns, or that its source cannot have read
   * rightly.
   */
  @Nullable Object[] fieldsOf(SeaTunnelRow row, Upstream upstream) {
    if (firstRow) {
      instants.check(upstream);
      table.checkUnion(upstream);
    }
    firstRow = false;
    if (behindSource && !current.columnNames().equals(table.definition().columnNames())) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.CANNOT_RESTORE,
          "while the job was stopped, rows were written to the source and then its columns changed. On SeaTunnel"
              + " 2.3.8 the source would read those rows by today's columns and misplace values. Start the job afresh.");
    }
    behindSource = false;
    if (row.getArity() != current.columnList().size()) {
      throw ConnectorException.about(
          table.id(),
          ErrorCode.PLAN_REFUSED,
          "a row has "
              + row.getArity()
              + " fields, and the source announced "
              + current.columnNames()
              + ".");
    }
    return instants.isEmpty() ? row.getFields() : instants.toUtc(row.getFields());
  }

  /** Takes a change on, and returns it for the planner; empty if it affects no row. */
  Optional<List<ColumnEvent>> apply(Object engineEvent) {
    Optional<CatalogTable> restoredTable = SchemaEvents.restoredTable(engineEvent);
    if (restoredTable.isPresent()) {
      TableDefinition before = current;
      current = GravitinoTableSchemaConvertor.toGravitino(restoredTable.get());
      return differs(before) ? Optional.of(ImmutableList.of()) : Optional.empty();
    }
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
      return events.isEmpty() ? Optional.empty() : Optional.of(events);
    } catch (Refusal refusal) {
      throw ConnectorException.about(table.id(), ErrorCode.PLAN_REFUSED, refusal.reason());
    }
  }
}
