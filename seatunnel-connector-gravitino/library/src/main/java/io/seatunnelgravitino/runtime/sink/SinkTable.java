package io.seatunnelgravitino.runtime.sink;

import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.convert.GravitinoTableSchemaConvertor;
import io.seatunnelgravitino.gravitino.ServerConfig;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.plan.SchemaEvolution;
import io.seatunnelgravitino.plan.SinkPolicy;
import io.seatunnelgravitino.runtime.zeta.LiveColumns;
import java.io.Serializable;
import java.util.UUID;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.common.constants.JobMode;
import org.jspecify.annotations.Nullable;

/** One incoming table of a sink block, and its target. It travels with the job. */
public final class SinkTable implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long ADMISSION_MILLIS = 60_000;

  private final TableId id;
  private final Settings settings;
  private final ServerConfig server;
  private final CatalogTable incoming;
  private final @Nullable LiveColumns live;
  private final String submission = UUID.randomUUID().toString();
  private boolean streaming;
  private boolean sharesTarget;
  private long admittedAtMillis;
  private transient volatile @Nullable TableDefinition definition;

  public SinkTable(TableId id, Settings settings, CatalogTable incoming) {
    this.id = id;
    this.settings = settings;
    this.server = settings.server();
    this.incoming = incoming;
    this.live =
        policy().evolution() == SchemaEvolution.IGNORE ? null : LiveColumns.follow(incoming);
  }

  public TableId id() {
    return id;
  }

  /** The block's settings with this table's overrides. */
  public Settings settings() {
    return settings;
  }

  public ServerConfig server() {
    return server;
  }

  public SinkPolicy policy() {
    return new SinkPolicy(settings);
  }

  /** The rows as they were when the job was submitted. */
  public CatalogTable incoming() {
    return incoming;
  }

  public TableDefinition definition() {
    definition =
        definition != null ? definition : GravitinoTableSchemaConvertor.toGravitino(incoming);
    return definition;
  }

  /** Set if our source feeds this sink directly and may add columns as it runs. */
  public @Nullable LiveColumns live() {
    return live;
  }

  /** The same for all writers of this table in this job, and for no others. */
  String submission() {
    return submission;
  }

  public void setJobMode(@Nullable JobMode mode) {
    streaming = mode == JobMode.STREAMING;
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
