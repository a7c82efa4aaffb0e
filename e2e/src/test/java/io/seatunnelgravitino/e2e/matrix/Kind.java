package io.seatunnelgravitino.e2e.matrix;

/** What a column's values mean, which says which spellings of one are the same value. */
public enum Kind {
  TEXT,
  /** Text whose trailing spaces are padding. */
  PADDED,
  NUMBER,
  MONEY,
  FLOAT,
  DOUBLE,
  BOOLEAN,
  /** A fixed number of bits, spelt with 0 and 1. */
  BITS,
  /** Spelt as a backslash, x and hex digits. */
  BYTES,
  TIME,
  /** A date, or a date and time with no zone. */
  LOCAL,
  /** Spelt in UTC. */
  INSTANT,
  JSON
}
