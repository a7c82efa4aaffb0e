package io.seatunnelgravitino.runtime.source;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Cuts a source into splits. */
public interface SplitFinder extends AutoCloseable {
  /**
   * The splits that the job starts with. A restore asks only for tables that are new to the job.
   */
  List<Split> find(List<SourceTable> tables) throws IOException;

  /** As {@link #find}, where the splits need not be shared out. */
  default List<Split> findForOneReader(List<SourceTable> tables) throws IOException {
    return find(tables);
  }

  /** For a stream: the splits that have appeared since, such as a topic's new partitions. */
  default List<Split> discover(Set<String> knownIds) {
    return ImmutableList.of();
  }

  /** How often to {@link #discover}; zero for only after a restore. */
  default Duration discoveryInterval() {
    return Duration.ZERO;
  }

  /** Whether the splits must be read in their order, and so by one reader. */
  default boolean isOrdered() {
    return false;
  }

  @Override
  default void close() {}
}
