package io.seatunnelgravitino.provider.jdbc;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.GravitinoClient;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeMapping;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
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
final class WriteSession {
  /** A batch starts as soon as the database is free, and grows while it is not. */
  private static final long MIN_BATCH_BYTES = 1 << 20;

  private static final long MAX_BATCH_BYTES = 8 << 20;
  private static final int MAX_FINISHED_TABLES = 16;

  /** Stands for a transaction whose fate the database cannot be asked about. */
  static final String UNNAMED = "unnamed";

  private final Dialect dialect;
  private final SinkTable anyTable;
  private final boolean parallel;
  private final Set<TableLoader> used = new LinkedHashSet<>();
  private Map<TableLoader, RowBatch> waiting = new LinkedHashMap<>();
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(true);
  private @Nullable JdbcProvider backend;
  private @Nullable Connection immediate;
  private @Nullable Connection second;
  private @Nullable Connection held;
  private long waitingBytes;
  private boolean holdsRows;
  private @Nullable String awaitedTransaction;
  private long rowsSinceCheckpoint = Long.MIN_VALUE;
  private @Nullable RuntimeException failure;
  private boolean closed;

  WriteSession(Dialect dialect, SinkTable anyTable, boolean parallel) {
    this.dialect = dialect;
    this.anyTable = anyTable;
    this.parallel = parallel;
  }

  /** Connects while the engine waits for its other tasks. A failure shows at the first use. */
  void connectEarly() {
    Async.start("gravitino-sink-connect", this::connectUnlessClosed);
  }

  private synchronized boolean connectUnlessClosed() {
    if (!closed) {
      backend().rules(TypeMapping.LOSSLESS);
    }
    return true;
  }

  synchronized JdbcProvider backend() {
    if (backend == null) {
      GravitinoClient client = new GravitinoClient(anyTable.server());
      try {
        backend = new JdbcProvider(client, client.loadCatalog(anyTable.id().catalog()), dialect);
      } catch (RuntimeException e) {
        client.close();
        throw e;
      }
    }
    return backend;
  }

  /** After one table has failed, no other may commit what the session holds. */
  synchronized <T> T guardedGet(Supplier<T> step) {
    if (failure != null) {
      throw failure;
    }
    try {
      return step.get();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  void guarded(Runnable step) {
    guardedGet(
        () -> {
          step.run();
          return true;
        });
  }

  synchronized void add(TableLoader loader, RowKind kind, @Nullable Object[] fields) {
    RowBatch batch = batchOf(loader, false);
    long before = batch.rows().bytes();
    loader.add(batch, kind, fields);
    rowsSinceCheckpoint++;
    // Cut off from its second half, an update would be a delete, and cascade like one.
    added(batch.rows().bytes() - before, kind != RowKind.UPDATE_BEFORE);
  }

  synchronized void add(TableLoader loader, SourceRows block) {
    // A reader goes table by table, so those that wait will get no more.
    if (waiting.size() >= MAX_FINISHED_TABLES && !waiting.containsKey(loader)) {
      flush();
    }
    RowBatch batch = batchOf(loader, block.binary);
    long before = batch.rows().bytes();
    loader.add(batch, block);
    // No block slips past a barrier, so there is none for close to save.
    rowsSinceCheckpoint = Long.MIN_VALUE;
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
      while (awaitedTransaction != null && !closed) {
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
    try {
      if (!loader.isRepeatable()) {
        held = held == null ? connect(!anyTable.isStreaming()) : held;
        holdsRows = true;
        return new BatchWrite(loader, batch, held);
      }
      if (!loader.gainsByHalves(backend(), batch)) {
        return new BatchWrite(loader, batch, immediate());
      }
      second = second == null ? connect(false) : second;
      List<RowBatch> halves = batch.halves();
      return new BatchWrite(loader, halves.get(0), immediate())
          .alongside(new BatchWrite(loader, halves.get(1), second));
    } catch (SQLException e) {
      throw Sql.failure(loader.plan().id(), e);
    }
  }

  private Connection immediate() throws SQLException {
    immediate = immediate == null ? connect(false) : immediate;
    return immediate;
  }

  private Connection connect(boolean boundLockWaits) throws SQLException {
    if (closed) {
      throw new SQLException("the job was stopped");
    }
    Connection connection = backend().connect();
    dialect.writing().prepare(connection, boundLockWaits);
    connection.setAutoCommit(false);
    return connection;
  }

  /**
   * Writes all that waits. Returns true if the held rows now need {@link #commitHeld} once the
   * checkpoint is complete.
   */
  synchronized boolean checkpoint(boolean mayDefer) {
    takeWaiting().run();
    rowsSinceCheckpoint = 0;
    try {
      for (TableLoader loader : used) {
        if (loader.movedAutoIncrement()) {
          loader.continueAutoIncrement(immediate());
        }
      }
      used.clear();
      if (!holdsRows || awaitedTransaction != null) {
        return false;
      }
      if (mayDefer && !anyTable.isStreaming()) {
        Optional<String> name = dialect.writing().prepareCommit(requireNonNull(held));
        // A commit that cannot be verified after a crash is only worth it against parallel writers.
        if (name.isPresent() || parallel) {
          awaitedTransaction = name.orElse(UNNAMED);
          return true;
        }
      }
      commit();
      return false;
    } catch (SQLException e) {
      throw Sql.failure(anyTable.id().catalog(), e);
    }
  }

  /** Commits everything now, so that no lock of ours holds up a change to a table. */
  synchronized void release() {
    awaitCommit();
    checkpoint(false);
  }

  synchronized @Nullable String awaitedTransaction() {
    return awaitedTransaction;
  }

  synchronized void commitHeld() {
    try {
      if (awaitedTransaction != null) {
        commit();
      }
    } catch (SQLException e) {
      throw Sql.failure(anyTable.id().catalog(), e);
    }
  }

  private void commit() throws SQLException {
    requireNonNull(held).commit();
    holdsRows = false;
    awaitedTransaction = null;
    notifyAll();
  }

  /**
   * After a restore: the source will not send the checkpoint's rows again, so they must be there.
   */
  synchronized void verifyCommitted(TableId table, String transaction) {
    boolean unknown = transaction.equals(UNNAMED);
    if (unknown
        || !backend()
            .run(table, connection -> dialect.writing().wasCommitted(connection, transaction))) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          table
              + ": rows without a key were due to be committed at the checkpoint, and "
              + (unknown ? "the database cannot tell whether they were" : "they were not")
              + ". Run the job afresh with data_save_mode = DROP_DATA.");
    }
  }

  synchronized void close() {
    try {
      // The engine's queue can let one row that it was just handing over slip past the last
      // barrier.
      if (rowsSinceCheckpoint == 1
          && failure == null
          && awaitedTransaction == null
          && !anyTable.isStreaming()) {
        checkpoint(false);
      }
    } finally {
      closed = true;
      notifyAll();
      Stream.of(immediate, second, held).forEach(inFlight.isDone() ? Sql::close : Sql::abort);
      if (backend != null) {
        backend.close();
        backend.client().close();
      }
    }
  }
}
