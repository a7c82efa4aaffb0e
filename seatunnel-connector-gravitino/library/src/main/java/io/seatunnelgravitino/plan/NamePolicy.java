package io.seatunnelgravitino.plan;

/** What the sink does with table and column names. */
public enum NamePolicy {
  /** A name that the target rejects is refused. */
  KEEP,
  /** Lower case, safe characters, no collisions. */
  NORMALIZE
}
