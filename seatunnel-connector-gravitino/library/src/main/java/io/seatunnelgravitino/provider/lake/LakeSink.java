package io.seatunnelgravitino.provider.lake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.provider.MetadataApplier;
import io.seatunnelgravitino.provider.Metalake;
import io.seatunnelgravitino.runtime.FlatOptions;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Commit;
import io.seatunnelgravitino.runtime.sink.Destination;
import io.seatunnelgravitino.runtime.sink.Publisher;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TableWriter;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.jspecify.annotations.Nullable;

/** One table of a lake. Its writers stage finished files, and publishing adds them to the table. */
final class LakeSink implements Destination, Publisher {
  private static final long serialVersionUID = 1L;

  private final SinkTable table;
  private final FlatOptions options;
  private transient @Nullable LakeProvider publishing;

  LakeSink(SinkTable table, FlatOptions options) {
    this.table = table;
    this.options = options;
  }

  private LakeProvider provider(SharedResources shared) {
    return LakeProvider.of(
        shared.get(Metalake.class, () -> new Metalake(table.server())),
        table.id().catalog(),
        options);
  }

  @Override
  public Follows follows() {
    return Follows.ADDED_COLUMNS;
  }

  @Override
  public TableWriter openWriter(
      SinkWriter.Context context, SharedResources shared, List<JsonNode> restored) {
    return new LakeWriter(
        provider(shared), shared.get(FanoutWriter.class, FanoutWriter::new), table);
  }

  @Override
  public Optional<Publisher> publisher() {
    return Optional.of(new LakeSink(table, options));
  }

  @Override
  public Optional<BatchPublisher> batchPublisher() {
    return Optional.of(new LakePublisher(table.server(), table.id().catalog(), options));
  }

  /** Connects now rather than at the first commit, when Gravitino may be down. */
  @Override
  public void open(SharedResources shared) {
    publishing = provider(shared);
    publishing.run(table.id(), publishing::store);
  }

  @Override
  public void publish(Commit commit, boolean retry) {
    LakeProvider provider = requireNonNull(publishing);
    if (retry) {
      // No writer of this run has shown yet that the user may still write.
      new MetadataApplier(provider, table.id(), table.policy()).load();
    }
    provider.run(table.id(), () -> provider.store().commit(table.id(), commit, retry, false));
  }
}
