package io.seatunnelgravitino.provider.jdbc;

import com.google.common.collect.Lists;
import io.seatunnelgravitino.runtime.source.SourceTable;
import io.seatunnelgravitino.runtime.zeta.BlockOutlet;
import io.seatunnelgravitino.runtime.zeta.RowOutput;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streams its ranges, one after another, over one connection. */
final class JdbcReader implements SourceReader<SeaTunnelRow, JdbcSplit> {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcReader.class);
  private static final int MAX_WAIT_MILLIS = 200;
  private static final int ROWS_WORTH_A_PAUSE = 1_000;
  private static final int PAUSE_MILLIS = 3;

  private final JdbcSource source;
  private final Context context;
  private final Deque<JdbcSplit> splits = new ConcurrentLinkedDeque<>();
  private final CountDownLatch noMoreSplits = new CountDownLatch(1);
  private final LazyConnection connection;
  private volatile boolean reading;
  private boolean checkpointed;
  private boolean gaveWay;
  private int done;

  JdbcReader(JdbcSource source, Context context) {
    this.source = source;
    this.context = context;
    this.connection = source.connection();
    connection.openEarly();
  }

  @Override
  public void pollNext(Collector<SeaTunnelRow> output) throws InterruptedException {
    // The engine sleeps after a poll with no rows, and would not wake for the splits.
    boolean last =
        noMoreSplits.await(splits.isEmpty() ? MAX_WAIT_MILLIS : 0, TimeUnit.MILLISECONDS);
    long rows = 0;
    // A range is read whole between two checkpoints.
    synchronized (output.getCheckpointLock()) {
      // After a savepoint the engine polls no more, but this poll may have begun before it. Never
      // twice in a row, or frequent checkpoints would leave no poll to read.
      gaveWay = checkpointed && !gaveWay;
      checkpointed = false;
      if (gaveWay) {
        return;
      }
      while (rows == 0 && !splits.isEmpty()) {
        rows = readNextRange(output);
      }
      if (last && splits.isEmpty()) {
        context.signalNoMoreElement();
      }
    }
    // The lock is unfair, and a checkpoint that waits for it would lose to the next poll.
    Thread.sleep(rows < ROWS_WORTH_A_PAUSE ? 0 : PAUSE_MILLIS);
  }

  private long readNextRange(Collector<SeaTunnelRow> output) {
    JdbcSplit split = splits.remove();
    SourceTable table = source.table(split);
    try {
      Connection open = connection.get();
      reading = true;
      TableQuery query = new TableQuery(source.dialect, table);
      if (!split.isCut()) {
        Lists.reverse(query.cut(open, split)).forEach(splits::addFirst);
        split = splits.remove();
      }
      RangeCopy copy =
          new RangeCopy(query, new RowDecoder(source.dialect, table), open, split.range);
      Optional<BlockOutlet> outlet = BlockOutlet.find(table.produced(), context, output);
      if (outlet.isPresent() && outlet.get().writer() instanceof JdbcWriter) {
        copy.unparsed(outlet.get(), (JdbcWriter) outlet.get().writer());
      } else {
        // The engine parses a row's table id twice over, so a lone table's rows go without.
        copy.inRows(
            source.tables.size() == 1 ? "" : table.produced().getTablePath().toString(),
            new RowOutput(table.produced(), context, output));
      }
      reading = false;
      LOG.info(
          "Read {} rows of {} {} (part {} of this reader)",
          copy.rows(),
          table.id(),
          copy.form(),
          ++done);
      return copy.rows();
    } catch (SQLException e) {
      throw Sql.failure(table.id(), e);
    }
  }

  @Override
  public List<JdbcSplit> snapshotState(long checkpoint) {
    checkpointed = true;
    return new ArrayList<>(splits);
  }

  @Override
  public void addSplits(List<JdbcSplit> added) {
    splits.addAll(added);
  }

  @Override
  public void handleNoMoreSplits() {
    noMoreSplits.countDown();
  }

  @Override
  public void open() {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void close() {
    // A polite close would first read the rest of the range.
    if (reading) {
      connection.abort();
    } else {
      connection.close();
    }
  }
}
