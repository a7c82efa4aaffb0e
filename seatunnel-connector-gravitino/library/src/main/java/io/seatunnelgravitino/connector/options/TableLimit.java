package io.seatunnelgravitino.connector.options;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;

/** Bounds the tables of one block, all of which the client and each node hold in memory. */
public final class TableLimit {
  private static final int MAX_TABLES = 10_000;

  private TableLimit() {}

  public static void check(int tables) {
    if (tables > MAX_TABLES) {
      throw new ConnectorException(
          ErrorCode.OVER_LIMIT,
          "a source or sink takes at most "
              + MAX_TABLES
              + " tables. Split the job with tables and exclude.");
    }
  }
}
