package io.seatunnelgravitino.transport.format;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** The columns that a sink writes, and the way of incoming rows into them. */
public final class Target {

  public final TableId id;
  public final TableDefinition table;

  private final List<ColumnMapping> mappings;
  private final List<UnaryOperator<Object>> conversions = new ArrayList<>();

  /** Finds the target on a node, when the table exists. */
  public interface Finder extends Serializable {
    Target find();
  }

  public Target(TablePlan plan) {
    id = plan.id();
    mappings = plan.mappings();
    table = plan.table().select(Lists.transform(mappings, mapping -> mapping.target().name()));
    mappings.forEach(
        m -> conversions.add(Conversions.of(m.incoming().dataType(), m.target().dataType())));
  }

  /** Of the incoming rows: the field by which the engine keeps the changes to one row in order. */
  public Optional<Integer> firstKeyField() {
    return table.primaryKey().stream()
        .findFirst()
        .map(name -> mappings.get(table.columnNames().indexOf(name)).field());
  }

  public ConnectorException badValue(int column, String reason) {
    return new ConnectorException(
        ErrorCode.BAD_VALUE,
        id + ", column " + mappings.get(column).target().name() + ": " + reason);
  }

  /** The old side of an update or delete may hold only its key. */
  public SeaTunnelRow map(SeaTunnelRow incoming) {
    SeaTunnelRow row = new SeaTunnelRow(mappings.size());
    row.setRowKind(incoming.getRowKind());
    row.setTableId(incoming.getTableId());
    for (int i = 0; i < mappings.size(); i++) {
      ColumnMapping mapping = mappings.get(i);
      Object value = incoming.getField(mapping.field());
      if (value == null && !mapping.target().nullable() && !TextEncoder.isRemoval(incoming)) {
        throw badValue(i, "a row has NULL, which the column does not allow.");
      }
      try {
        row.setField(i, value == null ? null : conversions.get(i).apply(value));
      } catch (Refusal refusal) {
        throw badValue(i, refusal.reason());
      }
    }
    return row;
  }
}
