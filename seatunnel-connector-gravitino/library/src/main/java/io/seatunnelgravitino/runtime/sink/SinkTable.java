package io.seatunnelgravitino.runtime.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.convert.Hints;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.Capacity;
import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.SinkPolicy;
import io.seatunnelgravitino.runtime.zeta.Upstream;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** One incoming table of a sink block, and its target. It travels with the job. */
public final class SinkTable implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long ADMISSION_MILLIS = 60_000;

  private final TableId id;
  private final String template;
  private final ServerConfig server;
  private final SinkPolicy policy;
  private final CatalogTable incoming;
  private final SinkBlock block;
  private final int number;
  private final String submission = UUID.randomUUID().toString();
  private Publication publication = Publication.ADD;
  private boolean created;
  private long admittedAtMillis;
  private transient volatile @Nullable TableDefinition definition;

  /**
   * @param template the job's {@code table}, from which the id was made
   */
  public SinkTable(
      TableId id,
      String template,
      ServerConfig server,
      SinkPolicy policy,
      CatalogTable incoming,
      SinkBlock block) {
    this.id = id;
    this.template = template;
    this.server = server;
    this.policy = policy;
    this.incoming = incoming;
    this.block = block;
    this.number = block.addTable();
  }

  public TableId id() {
    return id;
  }

  public ServerConfig server() {
    return server;
  }

  public SinkPolicy policy() {
    return policy;
  }

  /** The rows as they were when the job was submitted. */
  public CatalogTable incoming() {
    return incoming;
  }

  /** The same in Gravitino's terms. */
  public TableDefinition definition() {
    definition = definition != null ? definition : stockInstants().definition();
    return definition;
  }

  StockInstants stockInstants() {
    return new StockInstants(this);
  }

  /**
   * Refuses the rows of a union's other input if its name would give them another target, or its
   * types another meaning.
   */
  void checkUnion(Upstream upstream) {
    TableId own = TargetNames.fill(template, incoming.getTableId());
    List<CatalogTable> inputs = upstream.inputsOfLoneSink().orElse(ImmutableList.of(incoming));
    if (inputs.stream()
        .noneMatch(input -> TargetNames.fill(template, input.getTableId()).equals(own))) {
      throw ConnectorException.about(
          id,
          ErrorCode.PLAN_REFUSED,
          "the rows of "
              + inputs.get(0).getTablePath()
              + " would land here too, as the engine gives a sink with several inputs one target."
              + " Give each input its own sink block, read all with tables in one source, or name the one target without a placeholder.");
    }
    if (inputs.stream().noneMatch(input -> differingColumn(input) == null)) {
      throw ConnectorException.aboutColumn(
          id,
          requireNonNull(differingColumn(inputs.get(0))),
          ErrorCode.PLAN_REFUSED,
          "its type in "
              + inputs.get(0).getTablePath()
              + " does not fit that of the sink's first input, by which the engine has all rows read."
              + " Give both the same type with column_types on their sources.");
    }
  }

  /**
   * The engine compares only its own types, to which an instant and a clock reading are the same.
   */
  private @Nullable String differingColumn(CatalogTable input) {
    List<ColumnDefinition> own = GravitinoTableSchemaConvertor.toGravitino(incoming).columnList();
    List<ColumnDefinition> other =
        input == incoming ? own : GravitinoTableSchemaConvertor.toGravitino(input).columnList();
    for (int i = 0; i < Math.min(own.size(), other.size()); i++) {
      if (!Capacity.holds(own.get(i).dataType(), other.get(i).dataType())) {
        return own.get(i).name();
      }
    }
    return null;
  }

  /** The same for all writers of this table in this job, and for no others. */
  String submission() {
    return submission;
  }

  public SinkBlock block() {
    return block;
  }

  /** Its place among the block's incoming tables. */
  int number() {
    return number;
  }

  public boolean isStreaming() {
    return block.isStreaming();
  }

  /** Whether the rows are those of a table that our source reads, with or without transforms. */
  public boolean copiesTable() {
    return incoming.getOptions().containsKey(Hints.READ_FROM);
  }

  /** Whether they are all its rows, as far as the source block goes. */
  public boolean copiesWholeTable() {
    return copiesTable() && !incoming.getOptions().containsKey(Hints.FILTERED);
  }

  /** Counts only where a {@link BatchPublisher} publishes the rows. */
  public Publication publication() {
    return publication;
  }

  public void setPublication(Publication value) {
    publication = value;
  }

  /** The table that the rows go into: the target, or the one that is to take its place. */
  public TableId written() {
    return publication == Publication.RECREATE ? OwnTables.NEW.of(this) : id;
  }

  /** For when the save modes have created a target that was missing. */
  public void markNew() {
    created = true;
    publication = publication == Publication.RECREATE ? Publication.REPLACE : publication;
  }

  public boolean isNew() {
    return created;
  }

  /** For {@link Publication#FILL}. */
  public ConnectorException hasRowsError() {
    return ConnectorException.about(
        id,
        ErrorCode.PLAN_REFUSED,
        "the table has rows, and data_save_mode = ERROR_WHEN_DATA_EXISTS.");
  }

  /** For when the save modes have run, for which Gravitino let the user write the table. */
  public void markAdmitted() {
    admittedAtMillis = System.currentTimeMillis();
  }

  /** Whether that was so short a while ago that a writer need not ask again. */
  public boolean wasJustAdmitted() {
    return Math.abs(System.currentTimeMillis() - admittedAtMillis) < ADMISSION_MILLIS;
  }
}
