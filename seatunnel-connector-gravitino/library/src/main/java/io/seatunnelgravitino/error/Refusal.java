package io.seatunnelgravitino.error;

/**
 * Why one type, name or value cannot be carried. It is thrown where the table and column are not
 * known, and caught where they are.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
