package io.seatunnelgravitino.runtime.source;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Cuts a source into splits. */
public interface SplitFinder extends AutoCloseable {
  /** The splits that the job starts with, in the order of their rows. */
  List<Split> find(List<SourceTable> tables, int readers) throws IOException;

  /** The same for the tables that are new to a job that is restored. */
  default List<Split> findAdded(List<SourceTable> tables, int readers) throws IOException {
    return find(tables, readers);
  }

  /** A split from a checkpoint, as it is to be read now. Throws if it cannot be. */
  default Split resume(Split split) {
    return split;
  }

  /** Every reader has been given its splits. */
  default void assigned() {}

  /** For a stream: the splits that have appeared since, such as a topic's new partitions. */
  default List<Split> discover(Set<String> knownIds) {
    return ImmutableList.of();
  }

  /** How often to {@link #discover}; zero for only after a restore. */
  default Duration discoveryInterval() {
    return Duration.ZERO;
  }

  /** Whether the splits that were found must all go to one reader. */
  default boolean needsOneReader() {
    return false;
  }

  @Override
  default void close() {}
}
