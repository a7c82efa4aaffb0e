package io.seatunnelgravitino.runtime.sink;

import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.SinkPolicy;
import java.io.Serializable;
import java.util.UUID;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** One incoming table of a sink block, and its target. It travels with the job. */
public final class SinkTable implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long ADMISSION_MILLIS = 60_000;

  private final TableId id;
  private final ServerConfig server;
  private final SinkPolicy policy;
  private final CatalogTable incoming;
  private final boolean streaming;
  private final String submission = UUID.randomUUID().toString();
  private boolean sharesTarget;
  private long admittedAtMillis;
  private transient volatile @Nullable TableDefinition definition;

  public SinkTable(
      TableId id,
      ServerConfig server,
      SinkPolicy policy,
      CatalogTable incoming,
      boolean streaming) {
    this.id = id;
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
