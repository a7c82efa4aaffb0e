package io.seatunnelgravitino.runtime.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.constants.JobMode;

/** The source that the engine runs, over the splits of any provider or transport. */
public final class GravitinoSource
    implements SeaTunnelSource<SeaTunnelRow, Split, byte[]>, SupportParallelism {
  /** The name of our source, sink and Catalog in a job file. */
  public static final String PLUGIN_NAME = "Gravitino";

  private static final long serialVersionUID = 1L;

  private final ArrayList<SourceTable> tables;
  private final SplitSource splits;
  private final boolean directCopy;
  private boolean unbounded;

  /**
   * @param directCopy whether rows may go to our writer in blocks, where the engine allows it
   */
  public GravitinoSource(List<SourceTable> tables, SplitSource splits, boolean directCopy) {
    this.tables = new ArrayList<>(tables);
    this.splits = splits;
    this.directCopy = directCopy;
  }

  @Override
  public String getPluginName() {
    return PLUGIN_NAME;
  }

  @Override
  public void setJobContext(JobContext job) {
    unbounded = splits.canStream() && job.getJobMode() == JobMode.STREAMING;
  }

  @Override
  public Boundedness getBoundedness() {
    return unbounded ? Boundedness.UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return tables.stream().map(SourceTable::produced).collect(Collectors.toList());
  }

  @Override
  public SourceReader<SeaTunnelRow, Split> createReader(SourceReader.Context context) {
    return new GravitinoSourceReader(
        context,
        () -> splits.openReader(unbounded, context.getMetricsContext()),
        collector -> new RowOutput(tables, context, collector, directCopy));
  }

  @Override
  public SourceSplitEnumerator<Split, byte[]> createEnumerator(
      SourceSplitEnumerator.Context<Split> context) {
    return new SplitEnumerator(
        context, tables, splits.openFinder(unbounded), unbounded, Json.object());
  }

  @Override
  public SourceSplitEnumerator<Split, byte[]> restoreEnumerator(
      SourceSplitEnumerator.Context<Split> context, byte[] state) {
    JsonNode restored = Checkpoints.read(Checkpoints.Kind.ENUMERATOR, state);
    return new SplitEnumerator(context, tables, splits.openFinder(unbounded), unbounded, restored);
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
