package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceEvent;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/** Polls each table's stock reader: in turn if they end, else side by side. */
final class StockReader implements SourceReader<SeaTunnelRow, StockSplit> {
  private final Map<String, TableReader> tables = new LinkedHashMap<>();
  private final Deque<TableReader> unfinished;
  private final Context context;

  StockReader(List<StockTable> stockTables, JobContext job, Context context) {
    stockTables.forEach(table -> tables.put(table.id(), new TableReader(table, job, context)));
    this.unfinished = new ArrayDeque<>(tables.values());
    this.context = context;
  }

  @Override
  public void open() {}

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) {
    TableReader table = unfinished.poll();
    if (table == null) {
      return;
    }
    table.poll(output);
    if (!table.isFinished()) {
      if (context.getBoundedness() == Boundedness.BOUNDED) {
        unfinished.addFirst(table);
      } else {
        unfinished.addLast(table);
      }
    } else if (unfinished.isEmpty()) {
      // The last one stays open: it may commit its position on the final checkpoint.
      context.signalNoMoreElement();
    } else {
      synchronized (output.getCheckpointLock()) {
        table.close();
      }
    }
  }

  @Override
  public List<StockSplit> snapshotState(long checkpointId) {
    List<StockSplit> splits = new ArrayList<>();
    tables.values().forEach(table -> splits.addAll(table.snapshot(checkpointId)));
    return splits;
  }

  @Override
  public void addSplits(List<StockSplit> splits) {
    splits.forEach(split -> requireNonNull(tables.get(split.tableId)).add(split));
  }

  /** Each table ends with a split that says so. */
  @Override
  public void handleNoMoreSplits() {}

  @Override
  public void handleSourceEvent(SourceEvent event) {
    StockEvent addressed = (StockEvent) event;
    requireNonNull(tables.get(addressed.tableId))
        .ifOpen(stock -> stock.handleSourceEvent(addressed.content.open(StockEvent.SERIALIZER)));
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    tables.values().forEach(t -> t.ifOpen(stock -> stock.notifyCheckpointComplete(checkpointId)));
  }

  @Override
  public void notifyCheckpointAborted(long checkpointId) {
    tables.values().forEach(t -> t.ifOpen(stock -> stock.notifyCheckpointAborted(checkpointId)));
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      tables.values().forEach(closer::register);
    }
  }
}
