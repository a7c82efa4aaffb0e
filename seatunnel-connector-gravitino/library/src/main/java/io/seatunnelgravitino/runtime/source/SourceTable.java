package io.seatunnelgravitino.runtime.source;

import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeJson;
import java.io.Serializable;
import java.util.Optional;
import org.apache.gravitino.rel.types.Type;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** One table of a source block, described and converted. It travels with the job. */
public final class SourceTable implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TableId id;
  private final ServerConfig server;
  private final CatalogTable produced;
  private final String[] storedTypes;
  private final @Nullable String where;
  private transient volatile @Nullable TableDefinition definition;

  /**
   * @param stored the columns to read, with the types that they have before {@code column_types}
   */
  public SourceTable(
      TableId id,
      ServerConfig server,
      TableDefinition stored,
      CatalogTable produced,
      @Nullable String where) {
    this.id = id;
    this.server = server;
    this.produced = produced;
    this.where = where;
    this.storedTypes =
        stored.columnList().stream()
            .map(column -> TypeJson.toText(column.dataType()))
            .toArray(String[]::new);
  }

  public TableId id() {
    return id;
  }

  public ServerConfig server() {
    return server;
  }

  /** The job's condition on the rows, as it was typed. */
  public Optional<String> where() {
    return Optional.ofNullable(where);
  }

  /** False where the table only gives the schema of a topic, of files or of a stock source. */
  boolean holdsRows() {
    return produced.getOptions().containsKey(Hints.READ_FROM);
  }

  /** What the engine is told. */
  public CatalogTable produced() {
    return produced;
  }

  /** The produced columns in Gravitino's terms: what each field of a row must be. */
  public TableDefinition definition() {
    definition =
        definition != null ? definition : GravitinoTableSchemaConvertor.toGravitino(produced);
    return definition;
  }

  /** The type that a field has in the table, which {@code column_types} may differ from. */
  public Type storedType(int field) {
    return TypeJson.fromText(storedTypes[field]);
  }
}
