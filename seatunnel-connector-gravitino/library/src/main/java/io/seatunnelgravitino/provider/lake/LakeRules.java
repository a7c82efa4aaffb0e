package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.convert.value.Conversions;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.plan.Comments;
import io.seatunnelgravitino.plan.TargetRules;
import java.util.Arrays;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** What Iceberg and Hive tables have in common: no keys, no defaults, and Gravitino's own names. */
public abstract class LakeRules implements TargetRules {
  @Override
  public final boolean hasKeys() {
    return false;
  }

  @Override
  public final boolean takesProperties() {
    return true;
  }

  /** The type to create for the column. */
  protected abstract Type typeOf(ColumnDefinition incoming);

  protected abstract boolean hasNotNull();

  @Override
  public final ColumnDefinition column(ColumnDefinition incoming, TableReport report) {
    String name = incoming.name();
    Type type = typeOf(incoming);
    if (TypeKinds.isCharacters(type) && !TypeKinds.isText(incoming.dataType())) {
      report.note(name, "the type " + incoming.typeLabel() + ", whose values are kept as text");
    }
    if (incoming.autoIncrement()) {
      report.note(name, "auto-increment");
    } else if (incoming.hasDefault()) {
      report.note(name, "the default " + Defaults.describe(incoming.defaultValue()));
    }
    if (!incoming.nullable() && !hasNotNull()) {
      report.note(name, "NOT NULL");
    }
    String comment = incoming.comment();
    if (comment != null && comment.length() > Comments.MAX_COLUMN_COMMENT) {
      report.note(name, "the comment, which is too long for Gravitino");
      comment = null;
    }
    return new ColumnDefinition(name, type)
        .withNullable(incoming.nullable() || !hasNotNull())
        .withComment(comment);
  }

  /** How a value of the incoming column becomes one of the target's type. */
  protected UnaryOperator<Object> conversion(ColumnDefinition incoming, Type target) {
    return Conversions.of(incoming.dataType(), target);
  }

  /**
   * A type that the catalog lacks becomes text, or is refused if {@code column_types} asked for it.
   */
  protected static Type asText(Type type, ColumnDefinition column) {
    if (column.declared()) {
      throw new Refusal("this catalog has no type for " + TypeNames.print(type) + ".");
    }
    return Types.StringType.get();
  }

  protected static Type typeOfPartition(Transform transform, TableDefinition table) {
    return table.select(Partitionings.columns(transform)).columnList().get(0).dataType();
  }

  protected static boolean isPartitionedBy(TableDefinition table, String column) {
    return Arrays.stream(table.partitioning())
        .anyMatch(transform -> Partitionings.columns(transform).contains(column));
  }

  protected static void refuseProperties(
      TableDefinition draft, Set<String> reserved, TableReport report) {
    draft.properties().keySet().stream()
        .filter(reserved::contains)
        .forEach(
            key ->
                report.problem(
                    "table_properties: Gravitino lets nobody set " + key + ". Leave it out."));
  }

  @Override
  public final Table request(TableDefinition planned) {
    return planned;
  }
}
