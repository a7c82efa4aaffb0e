package io.seatunnelgravitino.runtime.sink;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.ServerConfig;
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
  private final boolean streaming;
  private final String submission = UUID.randomUUID().toString();
  private boolean sharesTarget;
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
      boolean streaming) {
    this.id = id;
    this.template = template;
    this.server = server;
    this.policy = policy;
    this.incoming = incoming;
    this.streaming = streaming;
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

  /** Refuses the rows of a union's other input if its name would give them another target. */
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
  }

  /** The same for all writers of this table in this job, and for no others. */
  String submission() {
    return submission;
  }

  public boolean isStreaming() {
    return streaming;
  }

  /** For when the save modes have run, for which Gravitino let the user write the table. */
  public void markAdmitted() {
    admittedAtMillis = System.currentTimeMillis();
  }

  /** Whether that was so short a while ago that a writer need not ask again. */
  public boolean wasJustAdmitted() {
    return Math.abs(System.currentTimeMillis() - admittedAtMillis) < ADMISSION_MILLIS;
  }

  public void markTargetShared() {
    sharesTarget = true;
  }

  /** Whether other incoming tables go to the same target, with keys that may clash with these. */
  public boolean sharesTarget() {
    return sharesTarget;
  }
}
