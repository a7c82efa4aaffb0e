package io.seatunnelgravitino.runtime.sink;

import java.io.Serializable;

/** One sink block of one job. A restore of the job has the same. */
public final class SinkBlock implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long jobId;
  private final int number;
  private final boolean streaming;
  private int tables;

  public SinkBlock(long jobId, int number, boolean streaming) {
    this.jobId = jobId;
    this.number = number;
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

  /** Counts one more incoming table, and returns its place among them. */
  int addTable() {
    return tables++;
  }

  public int tables() {
    return tables;
  }
}
