package io.seatunnelgravitino.benchmark;

import java.math.BigDecimal;

/** How many times as fast as a baseline the connector should be. */
record Target(String text, double speedup) {
  static final Target NONE = new Target("", 0);
  static final Target NO_SLOWER = new Target("no slower", 1);

  static Target faster(double times) {
    return new Target(print(times) + " faster", times);
  }

  static Target within(double times) {
    return new Target("within " + print(times), 1 / times);
  }

  String verdict(double measuredSpeedup) {
    if (equals(NONE)) {
      return "";
    }
    return measuredSpeedup >= speedup ? "yes" : "**no**";
  }

  private static String print(double times) {
    return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x";
  }
}
