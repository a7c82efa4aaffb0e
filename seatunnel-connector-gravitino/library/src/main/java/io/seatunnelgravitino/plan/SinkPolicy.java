package io.seatunnelgravitino.plan;

import com.google.common.collect.Maps;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TypeJson;
import io.seatunnelgravitino.model.TypeMapping;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.jspecify.annotations.Nullable;

/** What the job permits and asks for, for one table. */
public final class SinkPolicy implements Serializable {
  private static final long serialVersionUID = 1L;

  final NamePolicy names;
  final SchemaEvolution evolution;
  final @Nullable List<String> primaryKey;
  final @Nullable List<String> partitionBy;
  final Map<String, String> properties;
  private final TypeMapping typeMapping;

  /** As text, since Gravitino's types cannot be serialized with the job. */
  private final Map<String, String> columnTypes;

  /**
   * @param primaryKey null to keep the rows' own
   * @param partitionBy null to keep the source's partitioning, as far as the target can
   */
  public SinkPolicy(
      NamePolicy names,
      SchemaEvolution evolution,
      TypeMapping typeMapping,
      @Nullable List<String> primaryKey,
      @Nullable List<String> partitionBy,
      Map<String, String> properties,
      Map<String, Type> columnTypes) {
    this.names = names;
    this.evolution = evolution;
    this.typeMapping = typeMapping;
    this.primaryKey = primaryKey;
    this.partitionBy = partitionBy;
    this.properties = properties;
    this.columnTypes = new HashMap<>(Maps.transformValues(columnTypes, TypeJson::toText));
  }

  public SchemaEvolution evolution() {
    return evolution;
  }

  public TypeMapping typeMapping() {
    return typeMapping;
  }

  /**
   * Whether the job names the key itself, and so says that rows with one key replace each other.
   */
  public boolean namesKey() {
    return primaryKey != null;
  }

  /** The rows' table with the types of {@code column_types}. */
  public TableDefinition declared(TableDefinition rows) {
    return rows.mapColumns(
        column ->
            Optional.ofNullable(columnType(column.name())).map(column::declaredAs).orElse(column));
  }

  /** The type that {@code column_types} gives an incoming column. */
  public @Nullable Type columnType(String column) {
    String text = columnTypes.get(column);
    return text == null ? null : TypeJson.fromText(text);
  }

  /** The key of the rows. {@code primary_keys} may spell a column as the rows or the target do. */
  public List<String> keyOf(TableDefinition rows, NameRules rules) {
    if (primaryKey == null) {
      return rows.primaryKey();
    }
    List<String> key = new ArrayList<>();
    for (String typed : primaryKey) {
      List<String> alike = rows.columnNames();
      alike.removeIf(name -> !name.equalsIgnoreCase(typed) && !rules.normalize(name).equals(typed));
      key.add(alike.size() == 1 ? alike.get(0) : typed);
    }
    return key;
  }
}
