package io.seatunnelgravitino.runtime.source;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;

/** The format of what topics, files and stock connectors put in a checkpoint. */
public final class StateVersion {
  private StateVersion() {}

  /** A method, since the compiler would fold a constant into the check of a field set from it. */
  public static int current() {
    return 1;
  }

  public static void check(int written) {
    if (written != current()) {
      throw new ConnectorException(
          ErrorCode.CANNOT_RESTORE,
          "its state has format " + written + ", which a later release of this jar wrote.");
    }
  }
}
