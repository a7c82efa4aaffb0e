package io.seatunnelgravitino.runtime.zeta;

/** Rows of one table that travel together, in a form that their reader and writer agree on. */
public interface RowBlock {
  int rows();

  long bytes();
}
