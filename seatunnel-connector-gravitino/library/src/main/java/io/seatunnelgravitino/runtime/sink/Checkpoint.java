package io.seatunnelgravitino.runtime.sink;

/** The checkpoint that a writer is passing. */
public final class Checkpoint {
  private final long id;
  private final boolean resumable;

  Checkpoint(long id, boolean resumable) {
    this.id = id;
    this.resumable = resumable;
  }

  public long id() {
    return id;
  }

  /**
   * Whether a restore would go on from here with further rows, so that those so far must outlast
   * the writer. Not so after a batch job's last row, or where the source would start over.
   */
  public boolean isResumable() {
    return resumable;
  }
}
