package io.seatunnelgravitino.runtime.sink;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** One sink block of one job. A restore of the job has the same. */
public final class SinkBlock implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long jobId;
  private final int number;
  private final boolean streaming;

  /** Shared by all blocks of the job. */
  private final TreeSet<Integer> publishingAtEnd;

  private int tables;

  /**
   * @param earlier the job's other blocks so far
   */
  public SinkBlock(long jobId, boolean streaming, List<SinkBlock> earlier) {
    this.jobId = jobId;
    this.number = earlier.size();
    this.publishingAtEnd = earlier.isEmpty() ? new TreeSet<>() : earlier.get(0).publishingAtEnd;
    this.streaming = streaming;
  }

  /** The engine's. */
  public long jobId() {
    return jobId;
  }

  int number() {
    return number;
  }

  public boolean isStreaming() {
    return streaming;
  }

  /** For a batch job's block that has a {@link BatchPublisher}. */
  public void markPublishesAtEnd() {
    publishingAtEnd.add(number);
  }

  List<Integer> allThatPublishAtEnd() {
    return new ArrayList<>(publishingAtEnd);
  }

  /** Counts one more incoming table, and returns its place among them. */
  int addTable() {
    return tables++;
  }

  public int tables() {
    return tables;
  }
}
