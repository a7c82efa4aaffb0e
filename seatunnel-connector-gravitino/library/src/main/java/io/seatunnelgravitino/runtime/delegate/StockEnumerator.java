package io.seatunnelgravitino.runtime.delegate;

import com.google.common.io.Closer;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;

/** Runs each table's stock enumerator, and routes what readers send to the right one. */
public final class StockEnumerator
    implements SourceSplitEnumerator<StockSplit, StockEnumerator.State> {
  private final Map<String, TableEnumerator> tables;
  private final boolean bounded;
  private final Context<StockSplit> context;

  /** How far each table has come. */
  public static final class State implements Serializable {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, TableEnumerator.Progress> tables = new HashMap<>();

    TableEnumerator.Progress of(String tableId) {
      return tables.getOrDefault(tableId, new TableEnumerator.Progress());
    }
  }

  StockEnumerator(
      Map<String, TableEnumerator> tables, boolean bounded, Context<StockSplit> context) {
    this.tables = tables;
    this.bounded = bounded;
    this.context = context;
  }

  @Override
  public void open() {}

  @Override
  public void run() {
    for (TableEnumerator table : tables.values()) {
      if (bounded) {
        // The engine's lock: no checkpoint sees a table's splits half handed out.
        synchronized (context) {
          table.start();
        }
      } else {
        table.start();
      }
    }
  }

  @Override
  public void addSplitsBack(List<StockSplit> splits, int reader) {
    splits.stream()
        .collect(Collectors.groupingBy(split -> split.tableId))
        .forEach((tableId, ofTable) -> table(tableId).takeBack(ofTable, reader));
  }

  @Override
  public int currentUnassignedSplitSize() {
    return tables.values().stream().mapToInt(TableEnumerator::unassignedSplits).sum();
  }

  /** Readers ask by event, which can name the table. */
  @Override
  public void handleSplitRequest(int reader) {}

  @Override
  public void handleSourceEvent(int reader, SourceEvent event) {
    StockEvent addressed = (StockEvent) event;
    table(addressed.tableId).receive(reader, addressed.content);
  }

  @Override
  public void registerReader(int reader) {
    tables.values().forEach(table -> table.register(reader));
  }

  @Override
  public State snapshotState(long checkpointId) {
    State state = new State();
    tables.forEach((id, table) -> state.tables.put(id, table.snapshot(checkpointId)));
    return state;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    tables
        .values()
        .forEach(t -> t.ifRunning(stock -> stock.notifyCheckpointComplete(checkpointId)));
  }

  @Override
  public void notifyCheckpointAborted(long checkpointId) {
    tables.values().forEach(t -> t.ifRunning(stock -> stock.notifyCheckpointAborted(checkpointId)));
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      tables.values().forEach(closer::register);
    }
  }

  private TableEnumerator table(String id) {
    TableEnumerator table = tables.get(id);
    if (table == null) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE, "it was reading " + id + ", which the job no longer names");
    }
    return table;
  }
}
