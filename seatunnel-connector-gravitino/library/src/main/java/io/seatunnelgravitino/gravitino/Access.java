package io.seatunnelgravitino.gravitino;

/** What a user means to do with a table. Gravitino is asked before each. */
public enum Access {
  READ,
  WRITE
}
