package io.seatunnelgravitino.runtime.sink;

/** What publishing a batch job does to the rows that its target has. */
public enum Publication {
  /** They stay, but for those whose key an incoming row has. */
  ADD,
  /** The same, and it is an error if there are any. */
  FILL,
  /** They go, and the table stays. */
  REPLACE,
  /** The rows fill a new table, which then takes the old one's place. */
  RECREATE;

  public boolean removesRows() {
    return this == REPLACE || this == RECREATE;
  }
}
