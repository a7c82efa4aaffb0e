package io.seatunnelgravitino.runtime.sink;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableSink;
import org.apache.seatunnel.api.table.factory.MultiTableFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** The runtime's writer and committer over any destination, as the connector's sink joins them. */
public record TestSink(SinkTable table, Destination destination)
    implements SeaTunnelSink<SeaTunnelRow, byte[], StagedRows, byte[]> {

  /** The engine's own sink around these, as a job has it. Each is known by its incoming table. */
  @SuppressWarnings("rawtypes")
  public static MultiTableSink multiTable(TestSink... sinks) {
    Map<String, SeaTunnelSink> byTable = new HashMap<>();
    for (TestSink sink : sinks) {
      byTable.put(sink.table.incoming().getTablePath().toString(), sink);
    }
    return new MultiTableSink(
        new MultiTableFactoryContext(ReadonlyConfig.fromMap(Map.of()), null, byTable));
  }

  @Override
  public String getPluginName() {
    return "Gravitino";
  }

  @Override
  public SinkWriter<SeaTunnelRow, StagedRows, byte[]> createWriter(SinkWriter.Context context) {
    return restoreWriter(context, List.of());
  }

  @Override
  public SinkWriter<SeaTunnelRow, StagedRows, byte[]> restoreWriter(
      SinkWriter.Context context, List<byte[]> states) {
    return GravitinoSinkWriter.create(table, destination, context, states);
  }

  @Override
  public Optional<SinkCommitter<StagedRows>> createCommitter() {
    return Optional.of(new StagedRows.Notifier());
  }

  @Override
  public Optional<SinkAggregatedCommitter<StagedRows, byte[]>> createAggregatedCommitter() {
    return destination.publisher().map(GravitinoCommitter::new);
  }
}
