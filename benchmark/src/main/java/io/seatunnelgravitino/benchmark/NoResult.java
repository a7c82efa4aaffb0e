package io.seatunnelgravitino.benchmark;

/** A run whose time does not count. The message takes its place in the table. */
final class NoResult extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NoResult(String reason) {
    super(reason);
  }

  static void unlessEqual(Object expected, Object found) {
    if (!expected.equals(found)) {
      System.err.println("Expected " + expected + " but found " + found);
      throw new NoResult("wrong rows");
    }
  }
}
