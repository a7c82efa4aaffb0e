package io.seatunnelgravitino.provider.jdbc;

import io.seatunnelgravitino.error.Async;
import io.seatunnelgravitino.runtime.sink.Checkpoint;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** The connections and waiting rows that all tables of one sink task share. */
abstract class WriteSession implements Closeable {
  /** A batch starts as soon as the database is free, and grows while it is not. */
  private static final long MIN_BATCH_BYTES = 1 << 20;

  private static final long MAX_BATCH_BYTES = 8 << 20;

  private Map<TableEncoder, RowBatch> waiting = new LinkedHashMap<>();
  private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(true);
  private long waitingBytes;

  /** The work that writes the batch. It runs after that of all earlier batches, on any thread. */
  abstract Runnable writeOf(TableEncoder table, RowBatch batch);

  /** Writes all that waits. See {@link TableWriter#stage}. */
  abstract List<String> stage(SinkTable table, Checkpoint checkpoint);

  /** Makes way for a change to a table's columns. */
  abstract void beforeSchemaChange();

  final void add(TableEncoder table, RowKind kind, @Nullable Object[] values) {
    RowBatch batch = batchOf(table, false);
    long before = batch.rows().bytes();
    table.add(batch, kind, values);
    // Cut off from its second half, an update would be a delete, and cascade like one.
    added(batch.rows().bytes() - before, kind != RowKind.UPDATE_BEFORE);
  }

  final void add(TableEncoder table, SourceRows block) {
    RowBatch batch = batchOf(table, block.binary);
    long before = batch.rows().bytes();
    table.add(batch, block);
    added(batch.rows().bytes() - before, true);
  }

  private RowBatch batchOf(TableEncoder table, boolean binary) {
    RowBatch batch = waiting.get(table);
    if (batch != null && batch.encoded().isBinary() == binary) {
      return batch;
    }
    if (batch != null) {
      flush();
    }
    RowBatch fresh = table.newBatch(binary);
    waiting.put(table, fresh);
    return fresh;
  }

  private void added(long bytes, boolean mayFlush) {
    waitingBytes += bytes;
    if (mayFlush && waitingBytes > 2 * MAX_BATCH_BYTES) {
      // Rows this large would fill the heap if the next were read meanwhile.
      writeAll();
    } else if (mayFlush
        && waitingBytes >= (inFlight.isDone() ? MIN_BATCH_BYTES : MAX_BATCH_BYTES)) {
      flush();
    }
  }

  /** The database works on these rows while the next ones are read and encoded. */
  private void flush() {
    inFlight = start(takeWaiting());
  }

  static CompletableFuture<?> start(Runnable writes) {
    return Async.start(
        "gravitino-sink-flush",
        () -> {
          writes.run();
          return true;
        });
  }

  /** Returns when every row so far is written. */
  final void writeAll() {
    takeWaiting().run();
  }

  /** Once the last batches are written: the work that writes those that wait now. */
  private Runnable takeWaiting() {
    List<Runnable> writes = new ArrayList<>();
    waiting.forEach((table, batch) -> writes.add(writeOf(table, batch)));
    // Only now, so that the database does not wait while the work is made ready.
    Async.of(inFlight);
    waiting = new LinkedHashMap<>();
    waitingBytes = 0;
    return () -> writes.forEach(Runnable::run);
  }

  /** The database rolls back what is not committed. */
  final void close(Session... sessions) {
    Stream.of(sessions).forEach(session -> session.close(!inFlight.isDone()));
  }
}
