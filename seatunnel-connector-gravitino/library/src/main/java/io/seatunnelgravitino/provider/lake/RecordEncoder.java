package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** Turns incoming rows into the records of a table's files, or refuses them by column. */
final class RecordEncoder {
  final Store.Layout layout;
  private final TablePlan plan;
  private final int[] positions;
  private final List<UnaryOperator<Object>> conversions = new ArrayList<>();
  private final List<UnaryOperator<Object>> encoders = new ArrayList<>();

  RecordEncoder(LakeRules rules, TablePlan plan, Store.Layout layout) throws IOException {
    this.plan = plan;
    this.layout = layout;
    positions = new int[plan.mappings().size()];
    List<String> names = plan.table().columnNames();
    for (ColumnMapping mapping : plan.mappings()) {
      int position = names.indexOf(mapping.target().name());
      positions[encoders.size()] = position;
      conversions.add(rules.conversion(mapping.incoming(), mapping.target().dataType()));
      encoders.add(layout.encoder(position));
    }
  }

  /** Fields that the row is too short for are NULL. */
  @Nullable Object[] encode(@Nullable Object[] fields) {
    @Nullable Object[] record = new Object[plan.table().columnList().size()];
    for (int i = 0; i < positions.length; i++) {
      ColumnMapping mapping = plan.mappings().get(i);
      Object value = mapping.field() < fields.length ? fields[mapping.field()] : null;
      if (value == null && !mapping.target().nullable()) {
        throw new ConnectorException(
            ErrorCode.BAD_VALUE,
            String.format(
                "%s, column %s: a row has NULL, and the column is required. Leave such rows out,"
                    + " or allow NULL in the target.",
                plan.id(), mapping.target().name()));
      }
      try {
        record[positions[i]] =
            value == null ? null : encoders.get(i).apply(conversions.get(i).apply(value));
      } catch (Refusal refusal) {
        throw Values.badValue(plan.id(), mapping.incoming().name(), refusal);
      }
    }
    return record;
  }

  /** Roughly what a row value takes in memory. */
  static long size(@Nullable Object value) {
    long size = 32;
    if (value instanceof String) {
      size += 2L * ((String) value).length();
    } else if (value instanceof byte[]) {
      size += ((byte[]) value).length;
    } else if (value instanceof SeaTunnelRow) {
      size += size(((SeaTunnelRow) value).getFields());
    } else if (value instanceof Map) {
      size += size(((Map<?, ?>) value).keySet().toArray());
      size += size(((Map<?, ?>) value).values().toArray());
    } else if (value instanceof Object[]) {
      for (Object element : (Object[]) value) {
        size += size(element);
      }
    }
    return size;
  }
}
