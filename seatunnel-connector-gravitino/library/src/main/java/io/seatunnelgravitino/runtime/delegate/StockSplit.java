package io.seatunnelgravitino.runtime.delegate;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.source.SourceSplit;

/** A stock source's split, or the word that its table has no more, on its way to a reader. */
public final class StockSplit implements SourceSplit {
  private static final long serialVersionUID = 1L;

  final String tableId;
  final StockState state;
  private final String id;

  private StockSplit(String tableId, String id, StockState state) {
    this.tableId = tableId;
    this.id = id;
    this.state = state;
  }

  static List<StockSplit> wrap(
      String tableId, List<SourceSplit> splits, Serializer<SourceSplit> serializer)
      throws IOException {
    List<StockSplit> wrapped = new ArrayList<>();
    for (SourceSplit split : splits) {
      wrapped.add(new StockSplit(tableId, split.splitId(), StockState.of(split, serializer)));
    }
    return wrapped;
  }

  static List<SourceSplit> unwrap(List<StockSplit> splits, Serializer<SourceSplit> serializer)
      throws IOException {
    return StockState.openAll(Lists.transform(splits, split -> split.state), serializer);
  }

  /** The engine's own signal would end every table at once. */
  static StockSplit noMoreIn(String tableId) {
    return new StockSplit(tableId, "end", StockState.NONE);
  }

  @Override
  public String splitId() {
    return tableId + "/" + id;
  }
}
