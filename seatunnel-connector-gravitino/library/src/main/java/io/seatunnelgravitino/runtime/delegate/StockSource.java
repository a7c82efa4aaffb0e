package io.seatunnelgravitino.runtime.delegate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables through stock sources, one for each table. They are built on the node that needs
 * them and are never serialized. Bounded tables are read one after another, so that a job with many
 * does not hold them all open.
 */
public final class StockSource
    implements SeaTunnelSource<SeaTunnelRow, StockSplit, StockEnumerator.State>,
        SupportParallelism {
  private static final long serialVersionUID = 1L;

  private final ArrayList<StockTable> tables;
  private JobContext job = new JobContext();
  private @Nullable Boundedness boundedness;

  /** Throws NOT_INSTALLED if a connector is missing on this node. */
  public StockSource(List<StockTable> tables) {
    this.tables = new ArrayList<>(tables);
    tables.stream().map(table -> table.connector).distinct().forEach(StockConnector::source);
  }

  @Override
  public String getPluginName() {
    return "Gravitino";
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
      StockTable first = tables.get(0);
      StockConnector connector = StockConnector.source(first.connector);
      SeaTunnelSource<?, ?, ?> source = connector.newSource(first.options.get(), job);
      boundedness = connector.call(source::getBoundedness);
    }
    return boundedness;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return tables.stream().map(table -> table.table).collect(Collectors.toList());
  }

  @Override
  public SourceReader<SeaTunnelRow, StockSplit> createReader(SourceReader.Context context) {
    return new StockReader(tables, job, context);
  }

  @Override
  public SourceSplitEnumerator<StockSplit, StockEnumerator.State> createEnumerator(
      SourceSplitEnumerator.Context<StockSplit> context) {
    return restoreEnumerator(context, new StockEnumerator.State());
  }

  @Override
  public SourceSplitEnumerator<StockSplit, StockEnumerator.State> restoreEnumerator(
      SourceSplitEnumerator.Context<StockSplit> context, StockEnumerator.State state) {
    boolean bounded = getBoundedness() == Boundedness.BOUNDED;
    Map<String, TableEnumerator> parts = new LinkedHashMap<>();
    for (StockTable table : tables) {
      parts.put(
          table.id(), new TableEnumerator(table, job, bounded, context, state.of(table.id())));
    }
    return new StockEnumerator(parts, bounded, context);
  }
}
