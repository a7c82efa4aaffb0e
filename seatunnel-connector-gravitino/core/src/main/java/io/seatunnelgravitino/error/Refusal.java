package io.seatunnelgravitino.error;

/**
 * Why one type, name or value cannot be carried. It is thrown where the table and column are not
 * known, and caught where they are.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  private final String carrier;

  public Refusal(String reason) {
    this(reason, "string");
  }

  public Refusal(String reason, String carrier) {
    super(reason, null, false, false);
    this.reason = reason;
    this.carrier = carrier;
  }

  /** The name of a type in which the refused value would pass. */
  public String carrier() {
    return carrier;
  }

  public String reason() {
    return reason;
  }
}
