package io.seatunnelgravitino.runtime.delegate;

import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.runtime.sink.BatchPublisher;
import io.seatunnelgravitino.runtime.sink.Commit;
import io.seatunnelgravitino.runtime.sink.Journal;
import io.seatunnelgravitino.runtime.sink.RowCounts;
import io.seatunnelgravitino.runtime.sink.SharedResources;
import io.seatunnelgravitino.runtime.sink.StagedTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Commits all that a stock file sink has written in a batch job, at the job's end. */
final class StockFilePublisher implements BatchPublisher {
  /** One call to a table's stock committer. */
  private interface Step {
    void run(StockPublisher stock) throws IOException;
  }

  @Override
  public Checked check(List<StagedTable> tables, SharedResources shared, Journal journal) {
    return () -> {
      Map<TableId, RowCounts> counts = new HashMap<>();
      for (StagedTable table : tables) {
        with(table, stock -> table.commit(journal, stock));
        counts.put(table.table().id(), new RowCounts(table.rows(), 0, 0));
      }
      return counts;
    };
  }

  @Override
  public void discardFiles(List<StagedTable> tables) throws IOException {
    for (StagedTable table : tables) {
      with(table, stock -> stock.abort(Commit.of(stock.combine(table.staged()))));
    }
  }

  private static void with(StagedTable table, Step step) throws IOException {
    if (!table.staged().isEmpty()) {
      try (SharedResources resources = new SharedResources()) {
        StockPublisher stock = new StockPublisher(((StockWriter) table.writer()).sink);
        stock.open(resources);
        step.run(stock);
      }
    }
  }
}
