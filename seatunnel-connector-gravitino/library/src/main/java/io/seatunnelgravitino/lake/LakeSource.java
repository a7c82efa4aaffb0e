package io.seatunnelgravitino.lake;

import io.seatunnelgravitino.backend.SourceTable;
import io.seatunnelgravitino.config.GravitinoOptions;
import io.seatunnelgravitino.split.SplitDealer;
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
    implements SeaTunnelSource<SeaTunnelRow, LakeSplit, SplitDealer.State<LakeSplit>>,
        SupportParallelism,
        SplitDealer.Finder<LakeSplit> {
  private static final long serialVersionUID = 1L;

  final LinkedHashMap<String, SourceTable> tables = new LinkedHashMap<>();
  private final LakeBackend.Kind kind;

  LakeSource(LakeBackend.Kind kind, List<SourceTable> tables) {
    this.kind = kind;
    tables.forEach(table -> this.tables.put(table.id().toString(), table));
  }

  LakeBackend connect() {
    SourceTable any = tables.values().iterator().next();
    return LakeBackend.connect(kind, any.server(), any.id(), any.settings());
  }

  @Override
  public List<LakeSplit> findNew(Set<String> known, boolean started) {
    List<LakeSplit> splits = new ArrayList<>();
    if (started) {
      return splits;
    }
    LakeBackend backend = connect();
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
  public SplitDealer<LakeSplit> createEnumerator(SourceSplitEnumerator.Context<LakeSplit> context) {
    return new SplitDealer<>(context, null, this, Duration.ZERO);
  }

  @Override
  public SplitDealer<LakeSplit> restoreEnumerator(
      SourceSplitEnumerator.Context<LakeSplit> context, SplitDealer.State<LakeSplit> state) {
    return new SplitDealer<>(context, state, this, Duration.ZERO);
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
