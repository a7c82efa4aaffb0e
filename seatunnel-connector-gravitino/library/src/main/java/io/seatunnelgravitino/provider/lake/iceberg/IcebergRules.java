package io.seatunnelgravitino.provider.lake.iceberg;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeRewriter;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.lake.LakeRules;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;

/** What an Iceberg table of format version 1 or 2 can hold. */
public final class IcebergRules extends LakeRules {
  private static final int FRACTION = 6;

  /** Iceberg tells letter cases apart, but the engines that query it do not. */
  private static final NameRules NAMES = new NameRules("\\w[\\w/=-]*", 64, false, true);

  private static final Set<String> RESERVED_PROPERTIES =
      ImmutableSet.of(
          "comment",
          "creator",
          "current-snapshot-id",
          "cherry-pick-snapshot-id",
          "sort-order",
          "identifier-fields",
          "write.distribution-mode");

  @Override
  public NameRules names() {
    return NAMES;
  }

  @Override
  protected boolean hasNotNull() {
    return true;
  }

  @Override
  protected Type typeOf(ColumnDefinition incoming) {
    return TypeRewriter.mapLeaves(
        incoming.dataType(), leaf -> storedType(leaf).orElseGet(() -> asText(leaf, incoming)));
  }

  /** The type in which Iceberg keeps the values of a primitive; empty if only text holds them. */
  public static Optional<Type> storedType(Type primitive) {
    Type type = TypeKinds.signed(primitive);
    switch (type.name()) {
      case BYTE:
      case SHORT:
        return Optional.of(Types.IntegerType.get());
      case BOOLEAN:
      case INTEGER:
      case LONG:
      case FLOAT:
      case DOUBLE:
      case DECIMAL:
      case DATE:
      case UUID:
      case FIXED:
      case BINARY:
        return Optional.of(type);
      case TIME:
      case TIMESTAMP:
        return TypeKinds.fraction(type, FRACTION) <= FRACTION
            ? Optional.of(TypeKinds.withFraction(type, FRACTION))
            : Optional.empty();
      default:
        return TypeKinds.isCharacters(type)
            ? Optional.of(Types.StringType.get())
            : Optional.empty();
    }
  }

  @Override
  public void checkPartition(Transform transform, TableDefinition table) {
    Type type = typeOfPartition(transform, table);
    if (TypeKinds.isNested(type) || !canTransform(transform.name(), type)) {
      throw new Refusal(
          "Iceberg has no " + transform.name() + " partitions of " + TypeNames.print(type) + ".");
    }
  }

  private static boolean canTransform(String strategy, Type type) {
    switch (strategy) {
      case "identity":
        return true;
      case "year":
      case "month":
      case "day":
        return type instanceof Types.DateType || type instanceof Types.TimestampType;
      case "hour":
        return type instanceof Types.TimestampType;
      case "bucket":
        return !TypeKinds.isFloating(type) && !(type instanceof Types.BooleanType);
      case "truncate":
        return TypeKinds.isExactNumber(type)
            || type instanceof Types.StringType
            || type instanceof Types.BinaryType;
      default:
        return false;
    }
  }

  @Override
  public TableDefinition table(TableDefinition draft, TableReport report) {
    Set<String> partitions = new HashSet<>();
    for (Transform transform : draft.partitioning()) {
      String kind = transform.name().replaceAll("year|month|day|hour", "time");
      if (!partitions.add(kind + Partitionings.columns(transform))) {
        report.problem(
            "partition_by "
                + Partitionings.print(transform)
                + ": another entry covers it. Keep the finer one.");
      }
    }
    refuseProperties(draft, RESERVED_PROPERTIES, report);
    Map<String, String> properties = draft.properties();
    if (Stream.of("write.format.default", "provider")
        .map(properties::get)
        .anyMatch("orc"::equalsIgnoreCase)) {
      report.problem(
          "table_properties: the stock Iceberg connector's jar cannot write ORC. Choose parquet or avro.");
    }
    if (!properties.getOrDefault("format-version", "2").matches("[12]")) {
      report.problem(
          "table_properties: the stock Iceberg connector's jar knows format-version 1 and 2 only.");
    }
    return draft;
  }

  @Override
  public TableChange alteration(TableId id, TableDefinition existing, ColumnChange change) {
    String column = change.before().name();
    ColumnChange.Kind kind = change.kind();
    boolean identifies =
        Arrays.asList(
                existing.properties().getOrDefault("identifier-fields", "").split("[\\[\\], ]+"))
            .contains(column);
    if (kind == ColumnChange.Kind.WIDEN
        && !promotes(change.before().dataType(), change.after().dataType())) {
      throw new Refusal(
          "Iceberg only widens integer to long, float to double, and a decimal's precision."
              + " Set schema_save_mode = RECREATE_SCHEMA to make the table again.");
    }
    if (identifies && (kind == ColumnChange.Kind.RELAX || kind == ColumnChange.Kind.DROP)) {
      throw new Refusal("it is one of the table's identifier fields. Take it out of them first.");
    }
    if (kind == ColumnChange.Kind.DROP && isPartitionedBy(existing, column)) {
      throw new Refusal("the table is partitioned by it. Change the partitioning first.");
    }
    return change.toRequest(change.after());
  }

  private static boolean promotes(Type from, Type to) {
    if (from instanceof Types.DecimalType && to instanceof Types.DecimalType) {
      return TypeKinds.scale(from) == TypeKinds.scale(to);
    }
    return (from instanceof Types.IntegerType && to instanceof Types.LongType)
        || (from instanceof Types.FloatType && to instanceof Types.DoubleType);
  }
}
