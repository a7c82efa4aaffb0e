package io.seatunnelgravitino.runtime.sink;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Makes what all writers of a table have staged visible, in one place for the whole job. */
public interface Publisher extends Serializable {
  /**
   * @param shared common to the tables of the sink block
   */
  default void open(SharedResources shared) {}

  /** What the checkpoint is to keep of all that its writers staged. */
  default List<String> combine(List<String> staged) {
    return staged;
  }

  /**
   * Called with no empty commit.
   *
   * @param retry whether an earlier attempt may have published it, wholly or in part. No row may
   *     then appear twice
   */
  void publish(Commit commit, boolean retry) throws IOException;

  /**
   * The commit's checkpoint has failed. Keeping what was staged is always safe: the engine may have
   * stored the checkpoint after all, and a restore then publishes it.
   */
  default void abort(Commit commit) {}
}
