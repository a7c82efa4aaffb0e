package io.seatunnelgravitino.model;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.error.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.gravitino.rel.Column;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.expressions.transforms.Transform;
import org.apache.gravitino.rel.indexes.Index;
import org.jspecify.annotations.Nullable;

/** A Gravitino table as a plain value. Immutable. */
public final class TableDefinition implements Table {
  private String name;
  private List<ColumnDefinition> columns;
  private @Nullable String comment;
  private List<Index> indexes = ImmutableList.of();
  private List<Transform> partitioning = ImmutableList.of();
  private Map<String, String> properties = ImmutableMap.of();
  private List<String> leftBehind = ImmutableList.of();

  public TableDefinition(String name, List<ColumnDefinition> columns) {
    this.name = name;
    this.columns = ImmutableList.copyOf(columns);
  }

  public static TableDefinition of(Table table) {
    if (table instanceof TableDefinition) {
      return (TableDefinition) table;
    }
    return new TableDefinition(
            table.name(), Lists.transform(Arrays.asList(table.columns()), ColumnDefinition::of))
        .withComment(table.comment())
        .withIndexes(orEmpty(table.index()))
        .withPartitioning(orEmpty(table.partitioning()))
        .withProperties(table.properties() == null ? ImmutableMap.of() : table.properties());
  }

  private static <T> List<T> orEmpty(T @Nullable [] items) {
    return items == null ? ImmutableList.of() : Arrays.asList(items);
  }

  private TableDefinition with(Consumer<TableDefinition> change) {
    TableDefinition copy = new TableDefinition(name, columns);
    copy.comment = comment;
    copy.indexes = indexes;
    copy.partitioning = partitioning;
    copy.properties = properties;
    copy.leftBehind = leftBehind;
    change.accept(copy);
    return copy;
  }

  public TableDefinition withName(String value) {
    return with(copy -> copy.name = value);
  }

  public TableDefinition withColumns(List<ColumnDefinition> value) {
    return with(copy -> copy.columns = ImmutableList.copyOf(value));
  }

  public TableDefinition mapColumns(UnaryOperator<ColumnDefinition> change) {
    return withColumns(columns.stream().map(change).collect(Collectors.toList()));
  }

  public TableDefinition withComment(@Nullable String value) {
    return with(copy -> copy.comment = Strings.emptyToNull(value));
  }

  public TableDefinition withIndexes(List<Index> value) {
    return with(copy -> copy.indexes = ImmutableList.copyOf(value));
  }

  public TableDefinition withPartitioning(List<Transform> value) {
    return with(copy -> copy.partitioning = ImmutableList.copyOf(value));
  }

  public TableDefinition withProperties(Map<String, String> value) {
    return with(copy -> copy.properties = Collections.unmodifiableMap(new LinkedHashMap<>(value)));
  }

  public TableDefinition withLeftBehind(List<String> value) {
    return with(copy -> copy.leftBehind = ImmutableList.copyOf(value));
  }

  /** Only these columns, in this order, and the keys and partitioning that they still make up. */
  public TableDefinition select(List<String> names) {
    List<ColumnDefinition> kept = new ArrayList<>();
    Map<String, ColumnDefinition> byName = new HashMap<>();
    columns.forEach(column -> byName.put(column.name(), column));
    for (String wanted : names) {
      kept.add(Optional.ofNullable(byName.get(wanted)).orElseThrow(() -> noSuchColumn(wanted)));
    }
    List<Index> keys = new ArrayList<>(indexes);
    keys.removeIf(index -> !names.containsAll(Keys.columns(index)));
    List<Transform> transforms = new ArrayList<>(partitioning);
    transforms.removeIf(transform -> !names.containsAll(Partitionings.columns(transform)));
    return withColumns(kept).withIndexes(keys).withPartitioning(transforms);
  }

  /** With other column names in the keys and the partitioning. */
  public TableDefinition renameInKeys(UnaryOperator<String> rename) {
    return withIndexes(
            Lists.transform(
                indexes,
                index ->
                    Keys.of(
                        index.type(),
                        index.name(),
                        Lists.transform(Keys.columns(index), rename::apply))))
        .withPartitioning(
            Lists.transform(partitioning, transform -> Partitionings.renamed(transform, rename)));
  }

  public Refusal noSuchColumn(String wanted) {
    return new Refusal(
        "there is no column " + wanted + "." + Suggestions.didYouMean(wanted, columnNames()));
  }

  public List<ColumnDefinition> columnList() {
    return columns;
  }

  public List<String> columnNames() {
    return new ArrayList<>(Lists.transform(columns, ColumnDefinition::name));
  }

  public Optional<ColumnDefinition> column(String wanted) {
    return columns.stream().filter(column -> column.name().equals(wanted)).findFirst();
  }

  public List<Index> indexList() {
    return indexes;
  }

  /** The primary key's columns in key order; empty for a table without one. */
  public List<String> primaryKey() {
    return indexes.stream()
        .filter(Keys::isPrimary)
        .findFirst()
        .map(Keys::columns)
        .orElse(ImmutableList.of());
  }

  /** What the table has that this model cannot say, such as foreign keys, in words. */
  public List<String> leftBehind() {
    return leftBehind;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Column[] columns() {
    return columns.toArray(new Column[0]);
  }

  @Override
  public @Nullable String comment() {
    return comment;
  }

  @Override
  public Index[] index() {
    return indexes.toArray(new Index[0]);
  }

  @Override
  public Transform[] partitioning() {
    return partitioning.toArray(new Transform[0]);
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }

  @Override
  public org.apache.gravitino.Audit auditInfo() {
    throw new UnsupportedOperationException("A table definition has no audit trail");
  }

  @Override
  public String toString() {
    return name + columns;
  }
}
