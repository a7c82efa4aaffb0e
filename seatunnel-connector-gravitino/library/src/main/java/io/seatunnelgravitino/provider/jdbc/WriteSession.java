package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.TableId;
import java.io.Closeable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * The connections and waiting rows that all tables of one sink task share.
 *
 * <p>Rows with a key can be written twice without harm, so each batch commits at once. The others
 * are held in one transaction until a checkpoint, so that a job's retries repeat none of them. In a
 * batch job that commit even waits until every task has passed the checkpoint, as one with a bad
 * row never does.
 */
final class WriteSession implements Closeable {
  /** A batch starts as soon as the database is free, and grows while it is not. */
  private static final long MIN_BATCH_BYTES = 1 << 20;

  private static final long MAX_BATCH_BYTES = 8 << 20;

  /** Stands for a transaction whose fate the database cannot be asked about. */
  private static final String UNNAMED = "unnamed";

  private final JdbcProvider provider;
  private final Dialect dialect;
  private final boolean streaming;
  private final boolean parallel;
  private final Set<TableLoader> used = new LinkedHashSet<>();
  private Map<TableLoader, RowBatch> waiting = new LinkedHashMap<>();
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(true);

  /**
   * For rows with a key, each batch of which commits at once; and for the other half of a batch.
   */
  private final Session immediate;

  private final Session second;

  /** For the other rows, in one transaction until a checkpoint. */
  private final Session held;

  private long waitingBytes;
  private boolean holdsRows;
  private boolean awaitsCommit;
  private boolean closed;

  WriteSession(JdbcProvider provider, boolean streaming, boolean parallel) {
    this.provider = provider;
    this.dialect = provider.dialect;
    this.streaming = streaming;
    this.parallel = parallel;
    this.immediate = provider.newSession(Dialect.Purpose.WRITE);
    this.second = provider.newSession(Dialect.Purpose.WRITE);
    this.held =
        provider.newSession(
            streaming ? Dialect.Purpose.WRITE : Dialect.Purpose.WRITE_UNTIL_JOB_ENDS);
    if (!streaming) {
      provider.describing.connectEarly();
    }
  }

  synchronized void add(TableLoader loader, RowKind kind, @Nullable Object[] values) {
    RowBatch batch = batchOf(loader, false);
    long before = batch.rows().bytes();
    loader.add(batch, kind, values);
    // Cut off from its second half, an update would be a delete, and cascade like one.
    added(batch.rows().bytes() - before, kind != RowKind.UPDATE_BEFORE);
  }

  synchronized void add(TableLoader loader, SourceRows block) {

    RowBatch batch = batchOf(loader, block.binary);
    long before = batch.rows().bytes();
    loader.add(batch, block);
    added(batch.rows().bytes() - before, true);
  }

  private RowBatch batchOf(TableLoader loader, boolean binary) {
    RowBatch batch = waiting.get(loader);
    if (batch != null && batch.encoded().isBinary() == binary) {
      return batch;
    }
    if (batch != null) {
      flush();
    }
    RowBatch fresh = loader.newBatch(binary);
    waiting.put(loader, fresh);
    return fresh;
  }

  private void added(long bytes, boolean mayFlush) {
    waitingBytes += bytes;
    if (mayFlush && waitingBytes >= (inFlight.isDone() ? MIN_BATCH_BYTES : MAX_BATCH_BYTES)) {
      flush();
    }
  }

  private void flush() {
    awaitCommit();
    // The database works on these rows while the next ones are read and encoded.
    inFlight = BatchWrite.start(takeWaiting());
  }

  private void awaitCommit() {
    try {
      while (awaitsCommit && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      throw Async.stopped();
    }
  }

  /** Once the last batches are written: the work that writes those that wait now. */
  private Runnable takeWaiting() {
    List<Runnable> writes = new ArrayList<>();
    waiting.forEach((loader, batch) -> writes.add(writeOf(loader, batch)));
    // Only now, so that the database does not wait while a batch is halved.
    Async.of(inFlight);
    used.addAll(waiting.keySet());
    waiting = new LinkedHashMap<>();
    waitingBytes = 0;
    return () -> writes.forEach(Runnable::run);
  }

  private Runnable writeOf(TableLoader loader, RowBatch batch) {
    if (!loader.isRepeatable()) {
      holdsRows = true;
      return new BatchWrite(loader, batch, held);
    }
    if (!loader.gainsByHalves(provider, batch)) {
      return new BatchWrite(loader, batch, immediate);
    }
    List<RowBatch> halves = batch.halves();
    return new BatchWrite(loader, halves.get(0), immediate)
        .alongside(new BatchWrite(loader, halves.get(1), second));
  }

  /**
   * Writes all that waits. Returns the name of the transaction, if the held rows now need {@link
   * #commitHeld} once the checkpoint is complete. Only the first table of a checkpoint gets one.
   */
  synchronized Optional<String> checkpoint() {
    writeAll();
    if (!holdsRows || awaitsCommit) {
      return Optional.empty();
    }
    try {
      Optional<String> name =
          streaming ? Optional.empty() : dialect.writing().prepareCommit(held.transaction());
      // A commit that cannot be verified after a crash is only worth deferring against parallel
      // writers.
      awaitsCommit = name.isPresent() || (parallel && !streaming);
      if (awaitsCommit) {
        return Optional.of(name.orElse(UNNAMED));
      }
    } catch (SQLException e) {
      throw Sql.failure(provider.catalog().name(), e);
    }
    commitHeld();
    return Optional.empty();
  }

  private void writeAll() {
    takeWaiting().run();
    for (TableLoader loader : used) {
      try {
        if (loader.movedAutoIncrement()) {
          loader.continueAutoIncrement(immediate);
        }
      } catch (SQLException e) {
        throw Sql.failure(loader.plan().id(), e);
      }
    }
    used.clear();
  }

  /** Commits everything, without waiting for a checkpoint. */
  synchronized void commitNow() {
    awaitCommit();
    writeAll();
    commitHeld();
  }

  synchronized void commitHeld() {
    try {
      if (streaming) {
        held.commit();
      } else if (holdsRows) {
        held.commitAndChain();
      }
    } catch (SQLException e) {
      throw Sql.failure(provider.catalog().name(), e);
    }
    holdsRows = false;
    awaitsCommit = false;
    notifyAll();
  }

  /**
   * After a restore: the source will not send the checkpoint's rows again, so they must be there.
   */
  synchronized void verifyCommitted(TableId table, String transaction) {
    boolean unknown = transaction.equals(UNNAMED);
    if (unknown
        || !provider.run(
            table, connection -> dialect.writing().wasCommitted(connection, transaction))) {
      throw ConnectorException.about(
          table,
          ErrorCode.CANNOT_RESTORE,
          "rows without a key were due to be committed at the checkpoint, and "
              + (unknown ? "the database cannot tell whether they were" : "they were not")
              + ". Run the job afresh with data_save_mode = DROP_DATA.");
    }
  }

  /** The database rolls back what is not committed. */
  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
    Stream.of(immediate, second, held).forEach(session -> session.close(!inFlight.isDone()));
  }
}
