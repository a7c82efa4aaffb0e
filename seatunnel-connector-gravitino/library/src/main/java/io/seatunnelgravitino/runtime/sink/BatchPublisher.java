package io.seatunnelgravitino.runtime.sink;

import io.seatunnelgravitino.model.TableId;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Makes all that a batch job staged for one sink block visible, once the whole job has succeeded.
 */
public interface BatchPublisher {
  /** Rows against which nothing is known. */
  interface Checked {
    Map<TableId, RowCounts> publish() throws IOException;
  }

  /**
   * Refuses what can be refused without changing or locking a target. It runs in the block's first
   * writer. After a failure it is called again, with the same rows or with those of a source that
   * has started over, and no row may then be published twice.
   *
   * @param tables one for each target
   * @param shared that writer's
   */
  Checked check(List<StagedTable> tables, SharedResources shared, Journal journal);

  /**
   * Has a {@link Checked#publish} that runs on another thread fail soon, if it has changed nothing
   * yet.
   */
  default void abort(SharedResources shared) {}

  /** Deletes the files that one writer staged, and that will never be published. */
  default void discardFiles(List<StagedTable> tables) throws IOException {}

  /** Removes the {@link OwnTables} of a job that has ended. Its writers are closed by then. */
  default void removeOwnTables(List<SinkTable> targets) {}
}
