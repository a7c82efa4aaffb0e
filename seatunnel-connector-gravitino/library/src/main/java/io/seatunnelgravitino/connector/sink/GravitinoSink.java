package io.seatunnelgravitino.connector.sink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.provider.EvolvingWriter;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.provider.Provider;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.zeta.WriterProxy;
import io.seatunnelgravitino.transport.Transports;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.seatunnel.api.common.JobContext;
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
import org.jspecify.annotations.Nullable;

/** The sink for one incoming table: the block's save modes, around the sink that moves the rows. */
final class GravitinoSink<S, C, A>
    implements SeaTunnelSink<SeaTunnelRow, S, C, A>, SupportMultiTableSink, SupportSaveMode {
  private static final long serialVersionUID = 1L;

  /** The engine hands every sink of a job the same context. Held weakly, it ends with the job. */
  private static final Map<JobContext, Map<Settings, SinkJob>> JOBS =
      new MapMaker().weakKeys().makeMap();

  private final Settings settings;
  private final CatalogTable incoming;
  private @Nullable SinkJob job;
  private @Nullable SinkTable table;
  private @Nullable SeaTunnelSink<SeaTunnelRow, S, C, A> rows;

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
  @SuppressWarnings("unchecked")
  public void setJobContext(JobContext context) {
    if (rows != null) {
      return;
    }
    Map<Settings, SinkJob> blocks = JOBS.computeIfAbsent(context, key -> new HashMap<>());
    job = blocks.computeIfAbsent(settings, block -> new SinkJob(block, blocks.values()));
    try (Metalake metalake = job.connect()) {
      table = job.add(metalake, incoming);
      table.setJobMode(context.getJobMode());
      Provider backend = metalake.backend(table.id().catalog());
      rows =
          (SeaTunnelSink<SeaTunnelRow, S, C, A>)
              (settings.namesTransport() ? Transports.sink(backend, table) : backend.sink(table));
    }
    rows.setJobContext(context);
  }

  private SeaTunnelSink<SeaTunnelRow, S, C, A> rows() {
    return requireNonNull(rows, "setJobContext comes first");
  }

  @Override
  public Optional<SaveModeHandler> getSaveModeHandler() {
    return Optional.of(new JobSaveModeHandler(requireNonNull(job), requireNonNull(table)));
  }

  @Override
  public SinkWriter<SeaTunnelRow, C, S> createWriter(SinkWriter.Context context)
      throws IOException {
    return following(rows().createWriter(context), context);
  }

  @Override
  public SinkWriter<SeaTunnelRow, C, S> restoreWriter(SinkWriter.Context context, List<S> states)
      throws IOException {
    return following(rows().restoreWriter(context, states), context);
  }

  private SinkWriter<SeaTunnelRow, C, S> following(
      SinkWriter<SeaTunnelRow, C, S> writer, SinkWriter.Context context) {
    return WriterProxy.around(
        writer,
        incoming,
        context,
        event -> {
          if (!(writer instanceof EvolvingWriter)) {
            throw new ConnectorException(
                ErrorCode.UNSUPPORTED,
                requireNonNull(table).id()
                    + ": the source changed its columns, and a running job can follow that only into PostgreSQL"
                    + " and MySQL. Start the job afresh, and the table is evolved first.");
          }
          ((EvolvingWriter) writer).onSchemaChange(event);
        });
  }

  @Override
  public Optional<Serializer<S>> getWriterStateSerializer() {
    return rows().getWriterStateSerializer();
  }

  @Override
  public Optional<SinkCommitter<C>> createCommitter() throws IOException {
    return rows().createCommitter();
  }

  @Override
  public Optional<Serializer<C>> getCommitInfoSerializer() {
    return rows().getCommitInfoSerializer();
  }

  @Override
  public Optional<SinkAggregatedCommitter<C, A>> createAggregatedCommitter() throws IOException {
    return rows().createAggregatedCommitter();
  }

  @Override
  public Optional<Serializer<A>> getAggregatedCommitInfoSerializer() {
    return rows().getAggregatedCommitInfoSerializer();
  }
}
