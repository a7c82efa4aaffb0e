package io.seatunnelgravitino.transport.format;

import io.seatunnelgravitino.error.Refusal;

/** Why one record cannot be read. Whoever catches it knows the place. */
public final class BadRecord extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String column;
  private final String reason;
  private final boolean skippable;

  private BadRecord(String column, String reason, boolean skippable) {
    super(column.isEmpty() ? reason : "column " + column + ": " + reason, null, false, false);
    this.column = column;
    this.reason = reason;
    this.skippable = skippable;
  }

  public static BadRecord because(String reason) {
    return new BadRecord("", reason, true);
  }

  /** After this, there is no telling where the next record starts. */
  public static BadRecord fatal(String reason) {
    return new BadRecord("", reason, false);
  }

  /** A failure inside a column, a struct's field, or a list's {@code [index]}. */
  public static BadRecord within(String member, RuntimeException failure) {
    if (failure instanceof Refusal) {
      return new BadRecord(member, ((Refusal) failure).reason(), true);
    }
    BadRecord inner = (BadRecord) failure;
    String dot = inner.column.isEmpty() || inner.column.startsWith("[") ? "" : ".";
    return new BadRecord(member + dot + inner.column, inner.reason, inner.skippable);
  }

  boolean isSkippable() {
    return skippable;
  }

  String at(String place) {
    return place + (column.isEmpty() ? ": " : ", ") + getMessage();
  }
}
