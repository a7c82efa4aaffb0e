package org.apache.seatunnel.core.starter.flink;

/** Calls from the package in which SeaTunnel's Flink starter builds sources and sinks. */
public final class FlinkStarter {
  private FlinkStarter() {}

  public static void build(Runnable plugin) {
    plugin.run();
  }
}
