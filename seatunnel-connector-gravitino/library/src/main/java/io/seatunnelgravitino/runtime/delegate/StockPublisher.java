package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.seatunnelgravitino.runtime.sink.Commit;
import io.seatunnelgravitino.runtime.sink.Publisher;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.jspecify.annotations.Nullable;

/**
 * A stock sink's aggregated committer, if it turns out to have one. It is built when there is first
 * something to commit.
 */
final class StockPublisher implements Publisher {
  private static final long serialVersionUID = 1L;

  private final StockSink sink;
  private transient @Nullable SharedResources shared;
  private transient StockSink.@Nullable Instance stock;
  private transient @Nullable SinkAggregatedCommitter<Object, Object> committer;

  StockPublisher(StockSink sink) {
    this.sink = sink;
  }

  @Override
  public void open(SharedResources resources) {
    shared = resources;
  }

  private StockSink.Instance stock() {
    if (stock == null) {
      StockSink.Instance built = sink.build(sink.schema.evolve());
      SinkAggregatedCommitter<Object, Object> made =
          built.connector.call(built.sink::createAggregatedCommitter).orElse(null);
      if (made != null) {
        MultiTableResourceManager<Object> resources = built.share(made, made::init);
        requireNonNull(shared).register(() -> built.close(made::close, resources));
      }
      committer = made;
      stock = built;
    }
    return stock;
  }

  private List<Object> open(
      List<String> texts, StockConnector.Call<Serializer<Object>> serializer) {
    return texts.stream()
        .map(text -> stock().connector.fromText(text, serializer))
        .collect(Collectors.toList());
  }

  @Override
  public List<String> combine(List<String> staged) {
    StockSink.Instance built = stock();
    SinkAggregatedCommitter<Object, Object> own = committer;
    Optional<Object> combined =
        own == null
            ? Optional.empty()
            : built.connector.call(
                () -> Optional.ofNullable(own.combine(open(staged, built::commitInfos))));
    return combined.isPresent()
        ? ImmutableList.of(built.connector.toText(combined.get(), built::aggregatedInfos))
        : ImmutableList.of();
  }

  @Override
  public void publish(Commit commit, boolean retry) throws IOException {
    List<Object> infos = open(commit.staged(), stock()::aggregatedInfos);
    SinkAggregatedCommitter<Object, Object> own = requireNonNull(committer);
    List<Object> failed =
        stock().connector.call(() -> retry ? own.restoreCommit(infos) : own.commit(infos));
    if (failed != null && !failed.isEmpty()) {
      throw new IOException(
          "The stock sink could not commit " + failed.size() + " of its transactions");
    }
  }

  @Override
  public void abort(Commit commit) {
    List<Object> infos = open(commit.staged(), stock()::aggregatedInfos);
    stock().connector.run(() -> requireNonNull(committer).abort(infos));
  }
}
