package io.seatunnelgravitino.cli.schema;

import io.seatunnelgravitino.model.TableDefinition;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * A table in Gravitino's model, with what its origin knows beyond that model.
 *
 * @param stated what the origin is able to state; its silence on the rest means nothing
 * @param fieldIds the Iceberg field IDs that the origin really has, never made-up ones
 * @param iceberg the schema as Iceberg has it, for an Iceberg or ORC file
 * @param orc the schema as stored, for an ORC file
 */
public record SchemaDocument(
    TableDefinition table,
    Set<Aspect> stated,
    Map<FieldPath, Integer> fieldIds,
    @Nullable Schema iceberg,
    @Nullable TypeDescription orc) {

  public SchemaDocument(TableDefinition table, Set<Aspect> stated) {
    this(table, stated, Map.of(), null, null);
  }

  public SchemaDocument(TableDefinition table) {
    this(table, EnumSet.allOf(Aspect.class));
  }

  public SchemaDocument with(TableDefinition changed) {
    return new SchemaDocument(changed, stated, fieldIds, iceberg, orc);
  }
}
