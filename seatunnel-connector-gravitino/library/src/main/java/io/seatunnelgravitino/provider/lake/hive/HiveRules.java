package io.seatunnelgravitino.provider.lake.hive;

import com.google.common.collect.ImmutableSet;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.TableReport;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.model.TypeNames;
import io.seatunnelgravitino.model.TypeRewriter;
import io.seatunnelgravitino.model.TypeVisitor;
import io.seatunnelgravitino.plan.ColumnChange;
import io.seatunnelgravitino.plan.NameRules;
import io.seatunnelgravitino.provider.lake.LakeRules;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.gravitino.rel.TableChange;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.gravitino.rel.types.Types.StructType.Field;

/** What a Hive table can hold, and the types that it gets. */
public final class HiveRules extends LakeRules {
  private static final int MAX_CHAR = 255;
  private static final int MAX_VARCHAR = 65_535;
  private static final String FORMAT = "format";
  private static final NameRules NAMES = new NameRules("\\w+", 64, false, true);
  private static final Set<String> RESERVED_PROPERTIES =
      ImmutableSet.of("comment", "numFiles", "totalSize", "EXTERNAL", "transient_lastDdlTime");

  private final TypeMapping mapping;

  public HiveRules(TypeMapping mapping) {
    this.mapping = mapping;
  }

  @Override
  public NameRules names() {
    return NAMES;
  }

  @Override
  protected boolean hasNotNull() {
    return false;
  }

  @Override
  protected Type typeOf(ColumnDefinition incoming) {
    Type type = incoming.dataType();
    Optional<PublishedTypes> row = PublishedTypes.of(incoming);
    // A source reads a column as text, and keeps its native type, when the job tells it to.
    boolean readAsText =
        type instanceof Types.StringType
            && row.isPresent()
            && !TypeKinds.isCharacters(row.get().type());
    if (row.isPresent() && !readAsText) {
      if (mapping == TypeMapping.PUBLISHED || row.get().losesNothing()) {
        return row.get().type();
      }
      if (type instanceof Types.ByteType) {
        // A tinyint(1) is then a tinyint like any other.
        return Types.ShortType.get();
      }
    }
    return new AllNullable()
        .visit(TypeRewriter.mapLeaves(type, leaf -> leaf(TypeKinds.signed(leaf), incoming)));
  }

  private static Type leaf(Type type, ColumnDefinition column) {
    switch (type.name()) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INTEGER:
      case LONG:
      case FLOAT:
      case DOUBLE:
      case DECIMAL:
      case DATE:
      case STRING:
        return type;
      case FIXEDCHAR:
      case VARCHAR:
        return characters(TypeKinds.length(type), type instanceof Types.FixedCharType);
      case FIXED:
      case BINARY:
        return Types.BinaryType.get();
      case TIMESTAMP:
        return TypeKinds.isInstant(type)
            ? asText(type, column)
            : Types.TimestampType.withoutTimeZone();
      default:
        return asText(type, column);
    }
  }

  /** Steps from CHAR to VARCHAR to STRING as the length demands; 0 is no length. */
  static Type characters(long length, boolean fixed) {
    if (length <= 0 || length > MAX_VARCHAR) {
      return Types.StringType.get();
    }
    return fixed && length <= MAX_CHAR
        ? Types.FixedCharType.of((int) length)
        : Types.VarCharType.of((int) length);
  }

  /** Within a Hive type everything may be NULL, and nothing has a comment. */
  private static final class AllNullable extends TypeVisitor<Type> {
    @Override
    protected Type leaf(Type type) {
      return type;
    }

    @Override
    protected Type list(Types.ListType list, Type element) {
      return Types.ListType.nullable(element);
    }

    @Override
    protected Type map(Types.MapType map, Type key, Type value) {
      return Types.MapType.valueNullable(key, value);
    }

    @Override
    protected Type struct(Types.StructType struct, List<Type> fields) {
      Set<String> taken = new HashSet<>();
      for (Field field : struct.fields()) {
        // The metastore keeps a type as text, with the names of its fields unquoted.
        if (!field.name().matches("\\w+") || !taken.add(NAMES.identity(field.name()))) {
          throw new Refusal("Hive cannot have a nested field named " + field.name() + " there.");
        }
      }
      return Types.StructType.of(
          zip(struct, fields, (field, type) -> Field.nullableField(field.name(), type))
              .toArray(Field[]::new));
    }
  }

  @Override
  protected UnaryOperator<Object> conversion(ColumnDefinition incoming, Type target) {
    boolean year = PublishedTypes.of(incoming).filter(PublishedTypes::isYear).isPresent();
    return year && TypeKinds.isInteger(incoming.dataType()) && target instanceof Types.DateType
        ? value -> LocalDate.ofYearDay(((Number) value).intValue(), 1)
        : super.conversion(incoming, target);
  }

  @Override
  public void checkPartition(Transform transform, TableDefinition table) {
    if (!Partitionings.isIdentity(transform)) {
      throw new Refusal("Hive partitions by plain columns only. Compute one with a Sql transform.");
    }
    checkPartitionType(typeOfPartition(transform, table));
  }

  /** A partition's value is the name of a folder, which only these types spell in one way. */
  static void checkPartitionType(Type type) {
    if (!TypeKinds.isInteger(type)
        && !TypeKinds.isCharacters(type)
        && !(type instanceof Types.DateType)
        && !(type instanceof Types.BooleanType)) {
      throw new Refusal(
          "a partition column must be text, an integer, a date or a boolean, not "
              + TypeNames.print(type)
              + ".");
    }
  }

  @Override
  public TableDefinition table(TableDefinition draft, TableReport report) {
    List<String> partitions = new ArrayList<>();
    Arrays.stream(draft.partitioning()).map(Partitionings::columns).forEach(partitions::addAll);
    List<String> order = new ArrayList<>(draft.columnNames());
    order.removeAll(partitions);
    if (order.isEmpty() || new HashSet<>(partitions).size() < partitions.size()) {
      report.problem("partition_by must name each column once at most, and leave one out.");
      return draft;
    }
    // Hive keeps partition columns last.
    order.addAll(partitions);
    if (order.stream().anyMatch(name -> !name.equals(NAMES.identity(name)))) {
      report.note("the letter case of names, which Hive ignores");
    }
    refuseProperties(draft, RESERVED_PROPERTIES, report);
    return draft.select(order).withProperties(withFormat(draft.properties(), report));
  }

  /** Gravitino would make a text table, which cannot hold a line break. */
  private static Map<String, String> withFormat(Map<String, String> given, TableReport report) {
    Map<String, String> properties = new LinkedHashMap<>(given);
    String format = properties.getOrDefault(FORMAT, FileFormat.ORC.name()).toUpperCase(Locale.ROOT);
    properties.put(FORMAT, format);
    if (Arrays.stream(FileFormat.values()).noneMatch(known -> known.name().equals(format))
        || Stream.of("serde-lib", "input-format", "output-format").anyMatch(given::containsKey)) {
      report.problem(
          "table_properties: choose the files with format alone, from "
              + Arrays.toString(FileFormat.values())
              + ".");
    }
    if (Boolean.parseBoolean(given.get("transactional"))) {
      report.problem(
          "table_properties: transactional tables cannot be written. Leave the property out.");
    }
    return properties;
  }

  /** Hive changes only the metastore, so the files that are there must still read the same. */
  @Override
  public TableChange alteration(TableId id, TableDefinition existing, ColumnChange change) {
    if (change.kind() != ColumnChange.Kind.ADD
        && !(change.kind() == ColumnChange.Kind.WIDEN && widens(existing, change))) {
      throw new Refusal(
          "Hive would misread the files that are there. Set schema_save_mode = RECREATE_SCHEMA to make the table again.");
    }
    return change.toRequest(change.after());
  }

  private static boolean widens(TableDefinition table, ColumnChange change) {
    Type from = change.before().dataType();
    Type to = change.after().dataType();
    if (isPartitionedBy(table, change.before().name())) {
      return false;
    }
    if (from instanceof Types.DecimalType && to instanceof Types.DecimalType) {
      return !table.properties().getOrDefault("serde-lib", "").contains("Parquet");
    }
    return (TypeKinds.isInteger(from) && TypeKinds.isInteger(to))
        || (TypeKinds.isCharacters(from) && TypeKinds.isCharacters(to));
  }

  /**
   * We create a CHAR three times as long as its source, so a shorter one may still hold every
   * value.
   */
  @Override
  public boolean accepts(
      ColumnDefinition existing, ColumnDefinition incoming, ColumnDefinition planned) {
    Type there = existing.dataType();
    if (there instanceof Types.FixedCharType && planned.dataType() instanceof Types.FixedCharType) {
      return TypeKinds.length(there)
          >= Math.min(TypeKinds.length(incoming.dataType()), TypeKinds.length(planned.dataType()));
    }
    return super.accepts(existing, incoming, planned);
  }

  /** A CHAR column drops trailing spaces without a word. */
  @Override
  public boolean checksValues(ColumnDefinition existing) {
    return !(existing.dataType() instanceof Types.FixedCharType);
  }
}
