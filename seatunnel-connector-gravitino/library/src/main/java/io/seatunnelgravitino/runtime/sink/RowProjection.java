package io.seatunnelgravitino.runtime.sink;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.convert.value.Values;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.plan.ColumnMapping;
import io.seatunnelgravitino.plan.TablePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Takes an incoming row to the values that a target stores, one for each of the plan's mappings, or
 * refuses it by column.
 */
public final class RowProjection {
  private final TableId id;
  private final ColumnMapping[] mappings;
  private final List<UnaryOperator<Object>> encoders = new ArrayList<>();
  private final boolean[] inKey;
  private final boolean removesByKey;

  /**
   * @param encoder for each column, the way from an incoming value that is not NULL to the stored
   *     one. It throws {@link Refusal} for a value that would change
   * @param removesByKey whether only the key counts in a delete, and in the old side of an update
   */
  public RowProjection(
      TablePlan plan,
      Function<ColumnMapping, UnaryOperator<Object>> encoder,
      boolean removesByKey) {
    this.id = plan.id();
    this.mappings = plan.mappings().toArray(new ColumnMapping[0]);
    this.inKey = new boolean[mappings.length];
    this.removesByKey = removesByKey;
    for (int column = 0; column < mappings.length; column++) {
      inKey[column] = plan.key().contains(mappings[column].target().name());
      encoders.add(encoder.apply(mappings[column]));
    }
  }

  /** For a target that takes row values of its own columns' types. */
  public static RowProjection toTargetTypes(TablePlan plan) {
    return new RowProjection(
        plan,
        mapping -> Conversions.of(mapping.incoming().dataType(), mapping.target().dataType()),
        false);
  }

  /** The target with the columns of the projected values, in their order. */
  public static TableDefinition projectedTable(TablePlan plan) {
    return plan.table()
        .select(Lists.transform(plan.mappings(), mapping -> mapping.target().name()));
  }

  /** Whether a row of this kind takes one away. A database may log only its key. */
  public static boolean isRemoval(RowKind kind) {
    return kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE;
  }

  public @Nullable Object[] apply(RowKind kind, @Nullable Object[] fields) {
    boolean removal = isRemoval(kind);
    @Nullable Object[] values = new Object[mappings.length];
    for (int column = 0; column < values.length; column++) {
      Object value = fields[mappings[column].field()];
      boolean leftOut = removal && !inKey[column] && (removesByKey || value == null);
      values[column] = leftOut ? null : apply(column, value);
    }
    return values;
  }

  /** One value of a row that is written whole. */
  public @Nullable Object apply(int column, @Nullable Object value) {
    if (value == null && requires(column)) {
      throw ConnectorException.aboutColumn(
          id,
          mappings[column].target().name(),
          ErrorCode.BAD_VALUE,
          "a row has NULL, and the column is NOT NULL or part of the key. Leave such rows out, or allow NULL in the target.");
    }
    try {
      return value == null ? null : encoders.get(column).apply(value);
    } catch (Refusal refusal) {
      throw refused(mappings[column], refusal);
    }
  }

  /** Whether the column takes no NULL. */
  public boolean requires(int column) {
    return inKey[column] || !mappings[column].target().nullable();
  }

  private ConnectorException refused(ColumnMapping mapping, Refusal refusal) {
    Type from = mapping.incoming().dataType();
    if (TypeKinds.isText(from)
        && TypeKinds.length(mapping.target().dataType()) < TypeKinds.length(from)) {
      // As text already, the value needs room rather than another type.
      return ConnectorException.aboutColumn(
          id,
          mapping.incoming().name(),
          ErrorCode.BAD_VALUE,
          refusal.reason()
              + " Make the target's column wider or, if it is a key at its limit, make the table again with other primary_keys, or [] for none.");
    }
    return Values.badValue(id, mapping.incoming().name(), refusal);
  }
}
