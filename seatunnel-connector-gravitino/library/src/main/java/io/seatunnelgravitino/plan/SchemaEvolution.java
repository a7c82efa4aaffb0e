package io.seatunnelgravitino.plan;

/** Which changes the sink may make to a table that exists. */
public enum SchemaEvolution {
  /** Add columns, widen types, relax NOT NULL. */
  ADDITIVE,
  /** None: a table that would need one is refused. */
  FAIL,
  /** None: new columns are not written, and a value that does not fit stops the job. */
  IGNORE,
  /** As additive, and the renames and drops that the source announces. */
  FULL
}
