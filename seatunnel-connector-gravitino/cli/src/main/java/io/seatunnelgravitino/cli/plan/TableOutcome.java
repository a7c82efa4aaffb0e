package io.seatunnelgravitino.cli.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.cli.output.TextTable;
import io.seatunnelgravitino.cli.schema.Shown;
import io.seatunnelgravitino.connector.sink.TableSetup;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.SchemaBlock;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/** What becomes of one incoming table. */
public record TableOutcome(
    String source,
    String target,
    Action action,
    boolean deletesRows,
    List<ColumnRoute> columns,
    List<String> primaryKey,
    List<List<String>> uniqueKeys,
    List<String> partitioning,
    List<String> changes,
    List<String> refusals,
    List<String> notCarried) {

  public enum Action {
    CREATE,
    /** Drop, then create. */
    RECREATE,
    ALTER,
    /** The table is there and takes the rows as it is. */
    KEEP,
    REFUSE,
    /** The rows go to a stock sink. */
    STOCK;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One column from source to target. It has no target if it is not written. */
  public record ColumnRoute(
      String source,
      String sourceType,
      @Nullable String target,
      @Nullable String targetType,
      boolean nullable) {}

  /** The setup is null where the sink gave up on the table before it had a plan. */
  static TableOutcome of(
      String source,
      TableId target,
      @Nullable TableSetup setup,
      List<String> refusals,
      List<String> notCarried) {
    boolean refused = setup == null || !refusals.isEmpty();
    TableDefinition table =
        setup == null ? new TableDefinition(target.name(), List.of()) : setup.plan().table();
    return new TableOutcome(
        source,
        target.toString(),
        refused ? Action.REFUSE : action(requireNonNull(setup)),
        setup != null && !refused && (setup.drops() || setup.empties()),
        setup == null ? List.of() : routes(setup),
        table.primaryKey(),
        Shown.uniqueKeys(table),
        Shown.partitioning(table),
        setup == null ? List.of() : setup.plan().changes().stream().map(Object::toString).toList(),
        refusals,
        notCarried);
  }

  /** A stock sink gets SeaTunnel's types, and what it makes of them is its own affair. */
  static TableOutcome intoStockSink(String source, CatalogTable table, String sink) {
    List<ColumnDefinition> columns = GravitinoTableSchemaConvertor.toGravitino(table).columnList();
    SeaTunnelRowType row = table.getSeaTunnelRowType();
    List<ColumnRoute> routes = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      String type = SchemaBlock.typeName(row.getFieldType(routes.size()));
      routes.add(
          new ColumnRoute(
              column.name(), column.typeLabel(), column.name(), type, column.nullable()));
    }
    List<String> none = List.of();
    return new TableOutcome(
        source, sink, Action.STOCK, false, routes, none, List.of(), none, none, none, none);
  }

  private static Action action(TableSetup setup) {
    if (setup.plan().creates()) {
      return setup.drops() ? Action.RECREATE : Action.CREATE;
    }
    return setup.plan().changes().isEmpty() ? Action.KEEP : Action.ALTER;
  }

  private static List<ColumnRoute> routes(TableSetup setup) {
    Map<Integer, ColumnDefinition> targets = new HashMap<>();
    setup.plan().mappings().forEach(mapping -> targets.put(mapping.field(), mapping.target()));
    List<ColumnRoute> routes = new ArrayList<>();
    for (ColumnDefinition from : setup.table().definition().columnList()) {
      ColumnDefinition to = targets.get(routes.size());
      routes.add(
          to == null
              ? new ColumnRoute(from.name(), from.typeLabel(), null, null, from.nullable())
              : new ColumnRoute(
                  from.name(), from.typeLabel(), to.name(), to.typeLabel(), to.nullable()));
    }
    return routes;
  }

  List<String> lines() {
    List<String> body = new ArrayList<>();
    if (deletesRows) {
      body.add("All rows that the table has are replaced.");
    }
    if (!columns.isEmpty()) {
      TextTable table = new TextTable("COLUMN", "SOURCE TYPE", "TARGET TYPE", "TARGET NAME");
      for (ColumnRoute route : columns) {
        table.row(
            route.source(),
            Shown.brief(route.sourceType()),
            route.target() == null
                ? "(not written)"
                : Shown.brief(route.targetType()) + (route.nullable() ? "" : " NOT NULL"),
            route.source().equals(route.target()) ? null : route.target());
      }
      body.addAll(table.lines());
    }
    body.addAll(Shown.shape(primaryKey, uniqueKeys, partitioning));
    changes.forEach(change -> body.add("Change: " + change));
    refusals.forEach(refusal -> body.add("Refused: " + refusal));
    notCarried.forEach(note -> body.add("Not carried: " + note));
    List<String> lines = Lists.newArrayList(action.name() + " " + target + ", from " + source);
    body.forEach(line -> lines.add("  " + line));
    return lines;
  }
}
