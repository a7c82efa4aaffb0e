package io.seatunnelgravitino.cli.iceberg;

import io.seatunnelgravitino.model.Keys;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.List;
import java.util.Set;

/** An Iceberg table's key, which Gravitino shows only as a property. */
public final class IdentifierFields {
  private IdentifierFields() {}

  /** The table with its identifier fields as its primary key, if all of them are columns. */
  public static TableDefinition asPrimaryKey(TableDefinition table) {
    String listed = table.properties().getOrDefault("identifier-fields", "");
    Set<String> names = Set.copyOf(List.of(listed.replaceAll("^\\[|]$", "").split(", ?")));
    List<String> key = table.columnNames().stream().filter(names::contains).toList();
    return table.indexList().isEmpty() && key.size() == names.size()
        ? table.withIndexes(List.of(Keys.primary(key)))
        : table;
  }
}
