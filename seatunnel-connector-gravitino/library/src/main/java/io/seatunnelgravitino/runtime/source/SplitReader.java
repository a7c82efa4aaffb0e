package io.seatunnelgravitino.runtime.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * Reads the splits of one reader. The runtime keeps them and puts them into checkpoints; an
 * implementation only moves them on.
 */
public interface SplitReader extends Closeable {
  /** Called as splits are assigned, on another thread than the reads, and before any of theirs. */
  default void accept(List<Split> assigned) {}

  /** Waits for rows to arrive. A checkpoint may come meanwhile, so no split moves here. */
  default void fetch(Collection<Split> splits, RowOutput output) throws InterruptedException {}

  /**
   * Hands some rows to the output, and leaves in {@code splits} what remains to be read. No
   * checkpoint comes during the call. There is at least one split.
   *
   * @return whether more can be read at once, without a {@link #fetch}
   */
  boolean read(Deque<Split> splits, RowOutput output) throws IOException;

  /** Whether these splits have no row left. */
  default boolean isExhausted(Collection<Split> splits) {
    return splits.isEmpty();
  }

  /** Whether {@link #delivered} tells anyone outside the job. */
  default boolean acknowledges() {
    return false;
  }

  /** The sinks have published the rows before these splits' positions. Called on any thread. */
  default void delivered(List<Split> splits) {}
}
