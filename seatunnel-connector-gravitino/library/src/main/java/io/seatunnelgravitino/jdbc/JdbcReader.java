package io.seatunnelgravitino.jdbc;

import io.seatunnelgravitino.backend.SourceTable;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streams its ranges, one after another, over one connection. */
final class JdbcReader implements SourceReader<SeaTunnelRow, JdbcSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcReader.class);

  private final JdbcSource source;
  private final Context context;
  private final Deque<JdbcSplit> splits = new ConcurrentLinkedDeque<>();
  private volatile boolean noMoreSplits;
  private volatile @Nullable Connection connection;
  private volatile boolean reading;
  private int done;

  JdbcReader(JdbcSource source, Context context) {
    this.source = source;
    this.context = context;
  }

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) {
    // A range is read whole between two checkpoints. The engine sleeps after a poll with no rows.
    synchronized (output.getCheckpointLock()) {
      boolean last = noMoreSplits;
      long rows = 0;
      while (rows == 0 && !splits.isEmpty()) {
        rows = read(splits.remove(), output);
      }
      if (last && splits.isEmpty()) {
        context.signalNoMoreElement();
      }
    }
  }

  private long read(JdbcSplit split, Collector<SeaTunnelRow> output) {
    SourceTable table = source.tables.get(split.table);
    if (table == null) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "the checkpoint has rows to read from "
              + split.table
              + ", which the job no longer names.");
    }
    // The engine parses a row's table id twice over, so a lone table's rows go without.
    String tableId = source.tables.size() == 1 ? "" : table.produced().getTablePath().toString();
    try {
      Connection open = connection == null ? source.connect() : connection;
      connection = open;
      reading = true;
      long rows =
          new TableQuery(source.dialect, table)
              .read(
                  open,
                  split.range,
                  row -> {
                    row.setTableId(tableId);
                    output.collect(row);
                  });
      reading = false;
      done++;
      LOG.info(
          "Read {} rows of {} (part {} of this reader's {})",
          rows,
          table.id(),
          done,
          done + splits.size());
      return rows;
    } catch (SQLException e) {
      throw Sql.failure(table.id(), e);
    }
  }

  @Override
  public List<JdbcSplit> snapshotState(long checkpoint) {
    return new ArrayList<>(splits);
  }

  @Override
  public void addSplits(List<JdbcSplit> added) {
    splits.addAll(added);
  }

  @Override
  public void handleNoMoreSplits() {
    noMoreSplits = true;
  }

  @Override
  public void open() {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void close() {
    // A polite close would first read the rest of the range.
    if (reading) {
      Sql.abort(connection);
    } else {
      Sql.close(connection);
    }
  }
}
