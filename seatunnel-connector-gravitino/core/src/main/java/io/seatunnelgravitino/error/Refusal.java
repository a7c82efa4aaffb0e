package io.seatunnelgravitino.error;

/**
 * Why one type, name or value cannot be carried. It is thrown where the table and column are not
 * known, and caught where they are.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  private final String fallbackType;

  public Refusal(String reason) {
    this(reason, "string");
  }

  public Refusal(String reason, String fallbackType) {
    super(reason, null, false, false);
    this.reason = reason;
    this.fallbackType = fallbackType;
  }

  /** The name of a type that would hold the refused value, to suggest for {@code column_types}. */
  public String fallbackType() {
    return fallbackType;
  }

  public String reason() {
    return reason;
  }
}
