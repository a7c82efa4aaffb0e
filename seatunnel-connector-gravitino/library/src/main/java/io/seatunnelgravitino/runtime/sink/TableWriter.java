package io.seatunnelgravitino.runtime.sink;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.model.ColumnEvent;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.plan.TablePlan;
import io.seatunnelgravitino.runtime.zeta.DirectLink;
import io.seatunnelgravitino.runtime.zeta.RowBlock;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.table.type.RowKind;
import org.jspecify.annotations.Nullable;

/** One task's part in writing one table. After any call has thrown, only {@link #close} follows. */
public interface TableWriter extends Closeable {
  /**
   * Changes the target as far as the rows need, and says how they go into it.
   *
   * @param events what the source announced, which {@code rows} has had already
   * @param lost columns that the rows had before a restore, and lost unannounced
   */
  TablePlan evolve(TableDefinition rows, List<ColumnEvent> events, List<String> lost);

  /** Gets ready for rows that go by this plan, and returns what makes their values. */
  RowProjection bind(TablePlan plan) throws IOException;

  /** Takes a row from the projection that {@link #bind} last returned. */
  void write(RowKind kind, @Nullable Object[] values) throws IOException;

  /** Takes a block in a form that this writer has agreed to over a {@link DirectLink}. */
  default void write(RowBlock block) {
    throw new IllegalStateException("This writer has asked for no blocks");
  }

  /**
   * Makes every row so far safe to publish. Returns what a {@link Publisher} or a {@link
   * BatchPublisher} needs for those since the last call.
   */
  List<String> stage(Checkpoint checkpoint) throws IOException;

  /** What a restored writer must know. Called right after {@link #stage}. */
  default ObjectNode state() {
    return Json.object();
  }

  /**
   * The checkpoint of the last {@link #stage} is complete. Called on another thread than the
   * writes.
   */
  default void checkpointComplete() {}

  /** That checkpoint has failed, and the task is about to restart from an earlier one. */
  default void checkpointAborted() {}

  /** The incoming field by which the engine sends all changes to one row to the same replica. */
  default Optional<Integer> keyField(TableDefinition rows) {
    return Optional.empty();
  }

  /** Discards the rows that were not staged. The source sends them again. */
  @Override
  void close() throws IOException;
}
