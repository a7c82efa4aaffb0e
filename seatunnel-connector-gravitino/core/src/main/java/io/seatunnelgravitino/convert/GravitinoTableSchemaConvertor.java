package io.seatunnelgravitino.convert;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.Defaults;
import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.Partitionings;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeKinds;
import io.seatunnelgravitino.model.TypeMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.gravitino.rel.indexes.Index;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.jspecify.annotations.Nullable;

/** Turns a Gravitino table into a SeaTunnel {@link CatalogTable}, and back. */
public final class GravitinoTableSchemaConvertor {
  private static final Pattern SECRET_PROPERTY =
      Pattern.compile("(?i).*(password|secret|token|credential|access[-_.]?key).*");

  private final ColumnConvertor columns;

  public GravitinoTableSchemaConvertor() {
    this(TypeMapping.LOSSLESS);
  }

  public GravitinoTableSchemaConvertor(TypeMapping mapping) {
    this(new ColumnConvertor(mapping, true));
  }

  private GravitinoTableSchemaConvertor(ColumnConvertor columns) {
    this.columns = columns;
  }

  /** For tables whose rows we make: an instant is a zoneless timestamp in UTC, on every engine. */
  public static GravitinoTableSchemaConvertor forRows(TypeMapping mapping) {
    return new GravitinoTableSchemaConvertor(new ColumnConvertor(mapping, false));
  }

  /**
   * Converts a table from our client or from Gravitino's own.
   *
   * @throws ConnectorException naming the table and every column that has no SeaTunnel type
   */
  public CatalogTable convert(TableId id, Table table) {
    TableDefinition definition = TableDefinition.of(table);
    TableSchema.Builder schema = TableSchema.builder();
    Report report = new Report();
    Set<String> names = new HashSet<>();
    for (ColumnDefinition column : definition.columnList()) {
      try {
        if (!names.add(column.name())) {
          throw new Refusal("the name occurs twice.");
        }
        schema.column(columns.convert(column));
      } catch (Refusal refusal) {
        report.problem(id, column.name(), refusal.reason());
      }
    }
    if (names.isEmpty()) {
      report.problem(id, "the table has no columns.");
    }
    report.throwIfProblems(ErrorCode.UNCONVERTIBLE);

    List<String> leftBehind = new ArrayList<>(definition.leftBehind());
    for (Index index : definition.indexList()) {
      if (names.containsAll(Keys.columns(index))) {
        addKey(schema, index);
      } else {
        leftBehind.add("the index " + index.name() + ", which is on an expression");
      }
    }
    List<Transform> partitioning = Arrays.asList(definition.partitioning());
    Map<String, String> options = new HashMap<>(definition.properties());
    options.keySet().removeIf(key -> SECRET_PROPERTY.matcher(key).matches());
    putLines(options, Hints.LEFT_BEHIND, leftBehind);
    putLines(options, Hints.PARTITIONING, Lists.transform(partitioning, Partitionings::print));
    return CatalogTable.of(
        TableIdentifier.of(id.catalog(), id.schema(), id.name()),
        schema.build(),
        options,
        partitioning.stream()
            .filter(Partitionings::isIdentity)
            .flatMap(transform -> Partitionings.columns(transform).stream())
            .collect(Collectors.toList()),
        definition.comment());
  }

  private static void putLines(Map<String, String> options, String key, List<String> lines) {
    if (!lines.isEmpty()) {
      options.put(key, String.join("\n", lines));
    }
  }

  private static List<String> lines(CatalogTable table, String key) {
    String text = table.getOptions().get(key);
    return text == null ? ImmutableList.of() : Arrays.asList(text.split("\n"));
  }

  private static void addKey(TableSchema.Builder schema, Index index) {
    if (Keys.isPrimary(index)) {
      schema.primaryKey(PrimaryKey.of(index.name(), Keys.columns(index)));
    } else if (Keys.isUnique(index)) {
      schema.constraintKey(
          ConstraintKey.of(
              ConstraintKey.ConstraintType.UNIQUE_KEY,
              index.name(),
              Keys.columns(index).stream()
                  .map(
                      name ->
                          ConstraintKey.ConstraintKeyColumn.of(
                              name, ConstraintKey.ColumnSortType.ASC))
                  .collect(Collectors.toList())));
    }
  }

  /**
   * Converts a SeaTunnel table from any source. Its options do not become properties, since stock
   * sources keep their connection settings there.
   *
   * @throws ConnectorException naming the table and every column that has no Gravitino type
   */
  public static TableDefinition toGravitino(CatalogTable table) {
    return toGravitino(table, Collections.emptySet());
  }

  /** The same, where the caller takes the clock readings of these columns back to instants. */
  public static TableDefinition toGravitino(CatalogTable table, Set<String> instants) {
    Report report = new Report();
    List<ColumnDefinition> restored = new ArrayList<>();
    String dialect = stockDialect(table);
    for (org.apache.seatunnel.api.table.catalog.Column column :
        table.getTableSchema().getColumns()) {
      try {
        if (column.isPhysical()) {
          ColumnDefinition back = ColumnRestorer.restore(column, dialect);
          restored.add(instants.contains(back.name()) ? asInstant(back) : back);
        }
      } catch (Refusal refusal) {
        report.problem(table.getTablePath(), column.getName(), refusal.reason());
      }
    }
    report.throwIfProblems(ErrorCode.UNCONVERTIBLE);

    TableDefinition definition =
        new TableDefinition(table.getTableId().getTableName(), restored)
            .withComment(table.getComment());
    List<String> leftBehind = new ArrayList<>(lines(table, Hints.LEFT_BEHIND));
    for (ColumnDefinition column : restored) {
      if (lostItsZone(column)) {
        leftBehind.add(
            "the zone of "
                + column.name()
                + ", which the stock source turns into clock readings in its own zone");
      }
    }
    List<String> transforms = lines(table, Hints.PARTITIONING);
    List<Transform> partitioning =
        transforms.isEmpty()
            ? Lists.transform(table.getPartitionKeys(), Transforms::identity)
            : Lists.transform(transforms, Partitionings::parse);
    return definition
        .withIndexes(keys(table.getTableSchema(), leftBehind))
        .withPartitioning(partitioning)
        .withLeftBehind(leftBehind)
        // A transform may have dropped a column and kept its key.
        .select(definition.columnNames());
  }

  private static ColumnDefinition asInstant(ColumnDefinition column) {
    int digits = TypeKinds.fraction(column.dataType(), -1);
    return column
        .withType(
            digits < 0
                ? Types.TimestampType.withTimeZone()
                : Types.TimestampType.withTimeZone(digits))
        .withDefault(
            column.hasDefault()
                ? Defaults.fromSql(Defaults.describe(column.defaultValue()))
                : null);
  }

  private static boolean lostItsZone(ColumnDefinition column) {

    return column.dataType() instanceof Type.DateTimeType
        && !TypeKinds.isInstant(column.dataType())
        && column.nativeType() != null
        && KnownDatabases.hasZone(column.dialect(), column.nativeType());
  }

  /** Converts a column that a schema change brings to the table. */
  public static ColumnDefinition toGravitino(
      org.apache.seatunnel.api.table.catalog.Column column, CatalogTable table) {
    return ColumnRestorer.restore(column, stockDialect(table));
  }

  /** The database that a stock Jdbc or CDC source read the table from, if one did. */
  public static @Nullable String stockDialect(CatalogTable table) {
    boolean ours =
        table.getTableSchema().getColumns().stream()
            .anyMatch(
                column ->
                    column.getOptions() != null && column.getOptions().containsKey(Hints.TYPE));
    return ours
        ? null
        : Stream.of(table.getCatalogName(), table.getTableId().getCatalogName())
            .filter(Objects::nonNull)
            .map(KnownDatabases::ofStockCatalog)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  private static List<Index> keys(TableSchema schema, List<String> leftBehind) {
    List<Index> keys = new ArrayList<>();
    PrimaryKey primary = schema.getPrimaryKey();
    if (primary != null
        && primary.getColumnNames() != null
        && !primary.getColumnNames().isEmpty()) {
      keys.add(
          Keys.of(Index.IndexType.PRIMARY_KEY, primary.getPrimaryKey(), primary.getColumnNames()));
    }
    for (ConstraintKey key : schema.getConstraintKeys()) {
      List<String> names =
          key.getColumnNames().stream()
              .map(ConstraintKey.ConstraintKeyColumn::getColumnName)
              .collect(Collectors.toList());
      if (key.getConstraintType() != ConstraintKey.ConstraintType.UNIQUE_KEY) {
        leftBehind.add("the index " + key.getConstraintName());
      } else if (keys.stream().noneMatch(known -> Keys.columns(known).equals(names))) {
        keys.add(Keys.of(Index.IndexType.UNIQUE_KEY, key.getConstraintName(), names));
      }
    }
    return keys;
  }
}
