package io.seatunnelgravitino.config;

/** What the sink does with table and column names. */
public enum Names {
  /** A name that the target rejects is refused. */
  KEEP,
  /** Lower case, safe characters, no collisions. */
  NORMALIZE
}
