package io.seatunnelgravitino.e2e.engine;

/**
 * How a job ended.
 *
 * @param status the engine's word for it, such as FINISHED or FAILED
 * @param error the stack trace that the user would see, or nothing
 */
public record JobResult(String status, String error, String log) {
  public boolean succeeded() {
    return status.equals("FINISHED");
  }

  public JobResult assertSucceeded() {
    if (!succeeded()) {
      throw new AssertionError("The job ended as " + status + ":\n" + error);
    }
    return this;
  }

  /** Returns the error without its stack frames, so that a match is on words meant for people. */
  public String assertFailed() {
    if (!status.equals("FAILED")) {
      throw new AssertionError("The job should have failed, but ended as " + status);
    }
    return error.replaceAll("(?m)^\\s+(at |\\.\\.\\. \\d+ more).*\\R?", "");
  }

  @Override
  public String toString() {
    return status + " " + error;
  }
}
