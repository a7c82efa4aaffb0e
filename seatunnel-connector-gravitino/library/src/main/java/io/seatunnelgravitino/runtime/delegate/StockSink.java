package io.seatunnelgravitino.runtime.delegate;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSink;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes one table through a stock sink. That is built at the first use on each node, when the
 * table exists, and is never serialized. Its save modes are not run. Nor is it told of schema
 * changes: a row of another width is refused.
 */
public final class StockSink
    implements SeaTunnelSink<SeaTunnelRow, StockState, StockState, StockState>,
        SupportMultiTableSink {
  private static final long serialVersionUID = 1L;

  private final Binding binding;
  private JobContext job = new JobContext();
  private transient @Nullable Built built;

  /** Says, on the node that writes it, what the table is. */
  public interface Binding extends Serializable {
    StockTable bind();
  }

  /** The stock sink on this node. */
  static final class Built {
    final StockTable table;
    final StockConnector connector;
    final SeaTunnelSink<SeaTunnelRow, Object, Object, Object> sink;

    private Built(StockTable table, JobContext job) {
      this.table = table;
      connector = StockConnector.sink(table.connector);
      sink = connector.newSink(table.table, table.options.get(), job);
    }

    Serializer<Object> commitInfos() {
      return sink.getCommitInfoSerializer().orElseGet(Built::javaSerializer);
    }

    Serializer<Object> aggregatedInfos() {
      return sink.getAggregatedCommitInfoSerializer().orElseGet(Built::javaSerializer);
    }

    /** A sink with only a plain committer needs no serializer, as its infos stay on the node. */
    @SuppressWarnings("unchecked")
    private static Serializer<Object> javaSerializer() {
      return (Serializer<Object>) (Serializer<?>) new DefaultSerializer<>();
    }
  }

  /** Throws NOT_INSTALLED if the connector is missing on this node. */
  public StockSink(StockTable table) {
    this(table.connector, () -> table);
  }

  /** For a table whose columns are known only when it exists. */
  public StockSink(String connector, Binding binding) {
    StockConnector.sink(connector);
    this.binding = binding;
  }

  synchronized Built built() {
    if (built == null) {
      built = new Built(binding.bind(), job);
    }
    return built;
  }

  @Override
  public String getPluginName() {
    return "Gravitino";
  }

  @Override
  public void setJobContext(JobContext job) {
    this.job = job;
  }

  @Override
  public StockWriter createWriter(SinkWriter.Context context) {
    return restoreWriter(context, Collections.emptyList());
  }

  @Override
  public StockWriter restoreWriter(SinkWriter.Context context, List<StockState> states) {
    return new StockWriter(built(), context, states);
  }

  /** Always present: the engine asks before the stock sink can be built. */
  @Override
  public Optional<SinkCommitter<StockState>> createCommitter() {
    return Optional.of(new StockCommitter(this));
  }

  /** Always present: the engine asks before the stock sink can be built. */
  @Override
  public Optional<SinkAggregatedCommitter<StockState, StockState>> createAggregatedCommitter() {
    return Optional.of(new StockAggregatedCommitter(this));
  }

  @Override
  public Optional<Serializer<StockState>> getWriterStateSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<StockState>> getCommitInfoSerializer() {
    return getWriterStateSerializer();
  }

  @Override
  public Optional<Serializer<StockState>> getAggregatedCommitInfoSerializer() {
    return getWriterStateSerializer();
  }
}
