package io.seatunnelgravitino.e2e.matrix;

/** What became of one table that was copied with default settings. */
record Outcome(String table, Verdict verdict, String detail) {
  enum Verdict {
    EXACT,
    /** The error named the table and a way out, and with that way out the copy was exact. */
    REFUSED,
    /** The job failed without such an error, or its way out did not work. */
    FAILED,
    SILENTLY_WRONG
  }

  @Override
  public String toString() {
    return "%s %s: %s".formatted(verdict, table, detail);
  }
}
