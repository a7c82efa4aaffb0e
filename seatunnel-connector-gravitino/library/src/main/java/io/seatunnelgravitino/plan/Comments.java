package io.seatunnelgravitino.plan;

/** Gravitino's own limits on comments. */
public final class Comments {
  /** With a longer column comment, Gravitino 1.3.0 makes the table and then cannot load it. */
  public static final int MAX_COLUMN_COMMENT = 256;

  private Comments() {}
}
