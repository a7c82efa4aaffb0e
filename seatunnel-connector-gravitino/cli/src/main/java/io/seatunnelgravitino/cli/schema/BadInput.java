package io.seatunnelgravitino.cli.schema;

import org.jspecify.annotations.Nullable;

/** A file or an argument that cannot be understood. The message is one line and says where. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_REASON_LENGTH = 400;

  public BadInput(Object where, @Nullable String reason) {
    this(where, reason, null);
  }

  public BadInput(Object where, @Nullable String reason, @Nullable Throwable cause) {
    super(where + ": " + oneLine(String.valueOf(reason)), cause);
  }

  // Libraries quote the input in their messages, at any length.
  private static String oneLine(String text) {
    return org.apache.commons.lang3.StringUtils.abbreviate(
        text.replaceAll("[\\s\\p{Cntrl}]+", " "), MAX_REASON_LENGTH);
  }
}
