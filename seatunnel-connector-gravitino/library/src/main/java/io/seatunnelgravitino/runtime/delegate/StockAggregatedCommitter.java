package io.seatunnelgravitino.runtime.delegate;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.jspecify.annotations.Nullable;

/**
 * A stock sink's aggregated committer, if it turns out to have one. It is built and initialized
 * when there is first something to commit: a multi-table sink does not pass {@code init} on.
 */
final class StockAggregatedCommitter implements SinkAggregatedCommitter<StockState, StockState> {
  private static final long serialVersionUID = 1L;

  private final StockSink sink;
  private transient @Nullable Optional<SinkAggregatedCommitter<Object, Object>> stock;
  private transient @Nullable MultiTableResourceManager<Object> resources;

  private interface Commit {
    List<Object> on(SinkAggregatedCommitter<Object, Object> stock, List<Object> infos)
        throws Exception;
  }

  StockAggregatedCommitter(StockSink sink) {
    this.sink = sink;
  }

  @Override
  public StockState combine(List<StockState> infos) {
    if (StockState.allNone(infos) || !stock().isPresent()) {
      return StockState.NONE;
    }
    StockSink.Built built = sink.built();
    return built.connector.call(
        () ->
            StockState.of(
                stock().get().combine(StockState.openAll(infos, built.commitInfos())),
                built.aggregatedInfos()));
  }

  @Override
  public List<StockState> commit(List<StockState> infos) {
    return pass(infos, SinkAggregatedCommitter::commit);
  }

  @Override
  public List<StockState> restoreCommit(List<StockState> infos) {
    return pass(infos, SinkAggregatedCommitter::restoreCommit);
  }

  @Override
  public void abort(List<StockState> infos) {
    pass(
        infos,
        (committer, opened) -> {
          committer.abort(opened);
          return Collections.emptyList();
        });
  }

  @Override
  public synchronized void close() {
    MultiTableResourceManager<Object> opened = resources;
    if (opened != null) {
      StockConnector connector = sink.built().connector;
      try {
        connector.run(stock().get()::close);
      } finally {
        connector.run(opened::close);
      }
    }
  }

  private List<StockState> pass(List<StockState> infos, Commit commit) {
    if (StockState.allNone(infos)) {
      return Collections.emptyList();
    }
    StockSink.Built built = sink.built();
    return built.connector.call(
        () ->
            StockState.ofAll(
                commit.on(stock().get(), StockState.openAll(infos, built.aggregatedInfos())),
                built.aggregatedInfos()));
  }

  private synchronized Optional<SinkAggregatedCommitter<Object, Object>> stock() {
    if (stock == null) {
      StockSink.Built built = sink.built();
      Optional<SinkAggregatedCommitter<Object, Object>> created =
          built.connector.call(built.sink::createAggregatedCommitter);
      if (created.isPresent()) {
        resources =
            built.connector.call(() -> SharedResources.open(created.get(), created.get()::init));
      }
      stock = created;
    }
    return stock;
  }
}
