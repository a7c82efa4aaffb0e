package io.seatunnelgravitino.runtime.delegate;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** A stock sink's writer. */
public final class StockWriter
    implements SinkWriter<SeaTunnelRow, StockState, StockState>, SupportMultiTableSinkWriter<Void> {
  private final StockTable table;
  private final int width;
  private final StockSink.Built built;
  private final SinkWriter<SeaTunnelRow, Object, Object> stock;
  private final MultiTableResourceManager<Object> resources;

  StockWriter(StockSink.Built built, Context context, List<StockState> states) {
    this.table = built.table;
    this.width = table.table.getSeaTunnelRowType().getTotalFields();
    this.built = built;
    SinkWriter<SeaTunnelRow, Object, Object> writer =
        built.connector.call(
            () ->
                StockState.allNone(states)
                    ? built.sink.createWriter(context)
                    : built.sink.restoreWriter(
                        context,
                        StockState.openAll(states, built.sink.getWriterStateSerializer().get())));
    this.stock = writer;
    this.resources = built.connector.call(() -> SharedResources.open(writer, () -> {}));
  }

  @Override
  public void write(SeaTunnelRow incoming) {
    SeaTunnelRow row = table.mapper.map(incoming);
    if (row == null) {
      return;
    }
    if (row.getArity() != width) {
      throw new ConnectorException(
          ErrorCode.UNSUPPORTED,
          String.format(
              "%s: the rows changed their columns, which the %s sink cannot follow while it runs."
                  + " Start the job again",
              table.id(), table.connector));
    }
    built.connector.run(() -> stock.write(row));
  }

  /** The stock writer's, so it holds only where the mapper keeps the order of the columns. */
  @Override
  public Optional<Integer> primaryKey() {
    return stock instanceof SupportMultiTableSinkWriter
        ? built.connector.call(((SupportMultiTableSinkWriter<?>) stock)::primaryKey)
        : Optional.empty();
  }

  @Override
  public Optional<StockState> prepareCommit() {
    return built.connector.call(() -> wrap(stock.prepareCommit()));
  }

  /** Newer engines call this one, which the API that we compile against lacks. */
  public Optional<StockState> prepareCommit(long checkpointId) {
    return built.connector.call(
        () -> {
          Method newer = SinkWriter.class.getMethod("prepareCommit", long.class);
          return wrap((Optional<?>) newer.invoke(stock, checkpointId));
        });
  }

  private Optional<StockState> wrap(@Nullable Optional<?> info) throws IOException {
    return info != null && info.isPresent()
        ? Optional.of(StockState.of(info.get(), built.commitInfos()))
        : Optional.empty();
  }

  @Override
  public List<StockState> snapshotState(long checkpointId) {
    return built.connector.call(
        () -> {
          List<Object> states = stock.snapshotState(checkpointId);
          Optional<Serializer<Object>> serializer = built.sink.getWriterStateSerializer();
          return serializer.isPresent()
              ? StockState.ofAll(states, serializer.get())
              : Collections.emptyList();
        });
  }

  @Override
  public void abortPrepare() {
    built.connector.run(stock::abortPrepare);
  }

  @Override
  public void close() {
    try {
      built.connector.run(stock::close);
    } finally {
      built.connector.run(resources::close);
    }
  }
}
