package io.seatunnelgravitino.provider.lake;

import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.source.SplitAssigner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.source.SupportParallelism;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Reads the rows that tables of one catalog hold when the job starts. */
final class LakeSource
    implements SeaTunnelSource<SeaTunnelRow, LakeSplit, SplitAssigner.State<LakeSplit>>,
        SupportParallelism,
        SplitAssigner.Finder<LakeSplit> {
  private static final long serialVersionUID = 1L;

  final LinkedHashMap<String, SourceTable> tables = new LinkedHashMap<>();
  private final LakeProvider.Kind kind;

  LakeSource(LakeProvider.Kind kind, List<SourceTable> tables) {
    this.kind = kind;
    tables.forEach(table -> this.tables.put(table.id().toString(), table));
  }

  LakeProvider connect() {
    SourceTable any = tables.values().iterator().next();
    return LakeProvider.connect(kind, any.server(), any.id(), any.settings());
  }

  @Override
  public List<LakeSplit> findNew(Set<String> known, boolean started) {
    List<LakeSplit> splits = new ArrayList<>();
    if (started) {
      return splits;
    }
    LakeProvider backend = connect();
    try {
      tables.forEach(
          (id, table) ->
              backend
                  .parts(table.id())
                  .forEach(part -> splits.add(new LakeSplit(id, splits.size(), part, 0))));
    } finally {
      backend.disconnect();
    }
    return splits;
  }

  @Override
  public SplitAssigner<LakeSplit> createEnumerator(
      SourceSplitEnumerator.Context<LakeSplit> context) {
    return new SplitAssigner<>(context, null, this, Duration.ZERO);
  }

  @Override
  public SplitAssigner<LakeSplit> restoreEnumerator(
      SourceSplitEnumerator.Context<LakeSplit> context, SplitAssigner.State<LakeSplit> state) {
    return new SplitAssigner<>(context, state, this, Duration.ZERO);
  }

  @Override
  public SourceReader<SeaTunnelRow, LakeSplit> createReader(SourceReader.Context context) {
    return new LakeReader(this, context);
  }

  @Override
  public Serializer<LakeSplit> getSplitSerializer() {
    return LakeSplit.SERIALIZER;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    return tables.values().stream().map(SourceTable::produced).collect(Collectors.toList());
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public String getPluginName() {
    return GravitinoOptions.IDENTIFIER;
  }
}
