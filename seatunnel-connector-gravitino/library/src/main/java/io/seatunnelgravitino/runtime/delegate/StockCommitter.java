package io.seatunnelgravitino.runtime.delegate;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.jspecify.annotations.Nullable;

/** A stock sink's committer, if it turns out to have one. */
final class StockCommitter implements SinkCommitter<StockState> {
  private static final long serialVersionUID = 1L;

  private final StockSink sink;
  private transient @Nullable Optional<SinkCommitter<Object>> stock;

  StockCommitter(StockSink sink) {
    this.sink = sink;
  }

  @Override
  public List<StockState> commit(List<StockState> infos) {
    if (StockState.allNone(infos) || !stock().isPresent()) {
      return Collections.emptyList();
    }
    StockSink.Built built = sink.built();
    return built.connector.call(
        () ->
            StockState.ofAll(
                stock().get().commit(StockState.openAll(infos, built.commitInfos())),
                built.commitInfos()));
  }

  @Override
  public void abort(List<StockState> infos) {
    if (!StockState.allNone(infos) && stock().isPresent()) {
      StockSink.Built built = sink.built();
      built.connector.run(
          () -> stock().get().abort(StockState.openAll(infos, built.commitInfos())));
    }
  }

  private synchronized Optional<SinkCommitter<Object>> stock() {
    if (stock == null) {
      StockSink.Built built = sink.built();
      stock = built.connector.call(built.sink::createCommitter);
    }
    return stock;
  }
}
