package io.seatunnelgravitino.model;

/** Which type tables apply. */
public enum TypeMapping {
  /** The published tables, but for their rows that lose data. */
  LOSSLESS,
  /** Exactly the published tables. */
  PUBLISHED
}
