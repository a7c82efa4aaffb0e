package io.seatunnelgravitino.connector.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.MapMaker;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.GravitinoCommitter;
import io.seatunnelgravitino.runtime.sink.GravitinoSinkWriter;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.StagedRows;
import io.seatunnelgravitino.runtime.zeta.Engine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SaveModeHandler;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSink;
import org.apache.seatunnel.api.sink.SupportSaveMode;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.constants.JobMode;
import org.jspecify.annotations.Nullable;

/**
 * The sink for one incoming table: the block's save modes, and the runtime's writer and committer.
 */
final class GravitinoSink
    implements SeaTunnelSink<SeaTunnelRow, byte[], StagedRows, byte[]>,
        SupportMultiTableSink,
        SupportSaveMode {
  private static final long serialVersionUID = 1L;

  /** The engine hands every sink of a job the same context. Held weakly, it ends with the job. */
  private static final Map<JobContext, Map<Settings, SinkJob>> JOBS =
      new MapMaker().weakKeys().makeMap();

  private final Settings settings;
  private final CatalogTable incoming;
  private @Nullable SinkJob job;
  private @Nullable SinkTable table;
  private @Nullable Destination destination;

  GravitinoSink(Settings settings, CatalogTable incoming) {
    this.settings = settings;
    this.incoming = incoming;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }

  /** The first call after the factory's, and the first in which a sink can find its siblings. */
  @Override
  public void setJobContext(JobContext context) {
    if (destination != null) {
      return;
    }
    Map<Settings, SinkJob> blocks = JOBS.computeIfAbsent(context, key -> new HashMap<>());
    job =
        blocks.computeIfAbsent(
            settings,
            block ->
                new SinkJob(
                    block,
                    Long.parseLong(context.getJobId()),
                    context.getJobMode() == JobMode.STREAMING,
                    blocks.values()));
    try (Metalake metalake = job.connect()) {
      table = job.add(metalake, incoming);
      destination = job.destination(metalake, table, context);
      if (destination.batchPublisher().isPresent()) {
        table.block().markPublishesAtEnd();
      }
    }
  }

  private Destination destination() {
    return requireNonNull(destination, "setJobContext comes first");
  }

  @Override
  public Optional<SaveModeHandler> getSaveModeHandler() {
    Engine.requireSaveModesOnMaster();
    return Optional.of(
        new JobSaveModeHandler(requireNonNull(job), settings, requireNonNull(table)));
  }

  @Override
  public SinkWriter<SeaTunnelRow, StagedRows, byte[]> createWriter(SinkWriter.Context context) {
    return restoreWriter(context, ImmutableList.of());
  }

  @Override
  public SinkWriter<SeaTunnelRow, StagedRows, byte[]> restoreWriter(
      SinkWriter.Context context, List<byte[]> states) {
    return GravitinoSinkWriter.create(requireNonNull(table), destination(), context, states);
  }

  @Override
  public Optional<SinkCommitter<StagedRows>> createCommitter() {
    return Optional.of(new StagedRows.Notifier());
  }

  @Override
  public Optional<SinkAggregatedCommitter<StagedRows, byte[]>> createAggregatedCommitter() {
    return destination().publisher().map(GravitinoCommitter::new);
  }

  @Override
  public Optional<Serializer<byte[]>> getWriterStateSerializer() {
    return Optional.of(Checkpoints.BYTES);
  }

  @Override
  public Optional<Serializer<StagedRows>> getCommitInfoSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<byte[]>> getAggregatedCommitInfoSerializer() {
    return Optional.of(Checkpoints.BYTES);
  }
}
