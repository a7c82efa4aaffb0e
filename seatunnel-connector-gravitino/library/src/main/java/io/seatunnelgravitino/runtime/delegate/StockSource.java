package io.seatunnelgravitino.runtime.delegate;

import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.source.GravitinoSource;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.Split;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one table through a stock source, which is built on each node that needs it and is never
 * serialized. The stock source has an enumerator and a reader of its own, so ours only pass the
 * engine's calls on, and put its splits and state into our checkpoint format.
 */
public final class StockSource
    implements SeaTunnelSource<SeaTunnelRow, Split, byte[]>, SupportParallelism {
  private static final long serialVersionUID = 1L;

  final SourceTable table;
  final Decoder decoder;
  private final String connector;
  private final StockOptions options;
  private JobContext job = new JobContext();
  private @Nullable Boundedness boundedness;

  /** Makes the table's rows of the stock source's: any number of them for each. */
  public interface Decoder extends Serializable {
    Consumer<SeaTunnelRow> open(
        SeaTunnelRowType stockType, MetricsContext metrics, Consumer<SeaTunnelRow> output);
  }

  /** The stock source on this node. */
  static final class Instance {
    final StockConnector connector;
    final SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> source;

    private Instance(
        StockConnector connector, SeaTunnelSource<SeaTunnelRow, SourceSplit, Serializable> source) {
      this.connector = connector;
      this.source = source;
    }

    List<Split> wrap(List<SourceSplit> splits) {
      List<Split> wrapped = new ArrayList<>();
      for (SourceSplit split : splits) {
        String text = connector.toText(split, source::getSplitSerializer);
        wrapped.add(new Split(split.splitId(), "", Json.object().put("stock", text)));
      }
      return wrapped;
    }

    List<SourceSplit> unwrap(List<Split> splits) {
      return splits.stream()
          .map(
              split ->
                  connector.fromText(split.position("stock").asText(), source::getSplitSerializer))
          .collect(Collectors.toList());
    }
  }

  /** Throws NOT_INSTALLED if the connector is missing on this node. */
  public StockSource(SourceTable table, String connector, StockOptions options, Decoder decoder) {
    StockConnector.source(connector);
    this.table = table;
    this.connector = connector;
    this.options = options;
    this.decoder = decoder;
  }

  Instance build() {
    StockConnector stock = StockConnector.source(connector);
    return new Instance(stock, stock.newSource(options.get(), job));
  }

  String connectorName() {
    return connector;
  }

  @Override
  public String getPluginName() {
    return GravitinoSource.PLUGIN_NAME;
  }

  @Override
  public void setJobContext(JobContext job) {
    this.job = job;
    this.boundedness = null;
  }

  /** The engine asks first on the client, so wrong options show there, and the answer travels. */
  @Override
  public Boundedness getBoundedness() {
    if (boundedness == null) {
      Instance stock = build();
      boundedness = stock.connector.call(stock.source::getBoundedness);
    }
    return boundedness;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return Collections.singletonList(table.produced());
  }

  @Override
  public SourceReader<SeaTunnelRow, Split> createReader(SourceReader.Context context) {
    return new StockReader(this, context);
  }

  @Override
  public SourceSplitEnumerator<Split, byte[]> createEnumerator(
      SourceSplitEnumerator.Context<Split> context) {
    return new StockEnumerator(this, context, Json.object());
  }

  @Override
  public SourceSplitEnumerator<Split, byte[]> restoreEnumerator(
      SourceSplitEnumerator.Context<Split> context, byte[] state) {
    return new StockEnumerator(this, context, Checkpoints.read(Checkpoints.Kind.ENUMERATOR, state));
  }

  @Override
  public Serializer<Split> getSplitSerializer() {
    return Split.SERIALIZER;
  }

  @Override
  public Serializer<byte[]> getEnumeratorStateSerializer() {
    return Checkpoints.BYTES;
  }
}
