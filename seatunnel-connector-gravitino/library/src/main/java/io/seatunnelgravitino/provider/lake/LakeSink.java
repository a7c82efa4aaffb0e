package io.seatunnelgravitino.provider.lake;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * Appends to one table. Writers finish files at each checkpoint, and one committer adds them to the
 * table when the checkpoint is complete, so a job that is retried repeats no row.
 */
final class LakeSink implements SeaTunnelSink<SeaTunnelRow, byte[], ArrayList<String>, byte[]> {
  private static final long serialVersionUID = 1L;

  final SinkTable table;
  private final LakeProvider.Kind kind;

  LakeSink(LakeProvider.Kind kind, SinkTable table) {
    this.kind = kind;
    this.table = table;
  }

  LakeProvider connect() {
    return LakeProvider.connect(kind, table.server(), table.id(), table.settings());
  }

  /** What the tables of one task have in common, in the form that the engine hands round. */
  static <T> MultiTableResourceManager<T> shared(T resource, Runnable close) {
    return new MultiTableResourceManager<T>() {
      @Override
      public Optional<T> getSharedResource() {
        return Optional.of(resource);
      }

      @Override
      public void close() {
        close.run();
      }
    };
  }

  @Override
  public LakeWriter createWriter(SinkWriter.Context context) {
    return restoreWriter(context, ImmutableList.of());
  }

  @Override
  public LakeWriter restoreWriter(SinkWriter.Context context, List<byte[]> states) {
    return new LakeWriter(this, states);
  }

  @Override
  public Optional<SinkAggregatedCommitter<ArrayList<String>, byte[]>> createAggregatedCommitter() {
    return Optional.of(new LakeCommitter(this));
  }

  @Override
  public Optional<Serializer<ArrayList<String>>> getCommitInfoSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<byte[]>> getAggregatedCommitInfoSerializer() {
    return Optional.of(Checkpoints.AS_IS);
  }

  @Override
  public Optional<Serializer<byte[]>> getWriterStateSerializer() {
    return Optional.of(Checkpoints.AS_IS);
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }
}
