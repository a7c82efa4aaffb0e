package org.apache.seatunnel.core.starter.spark;

/** Calls from the package in which SeaTunnel's Spark starter builds sources and sinks. */
public final class SparkStarter {
  private SparkStarter() {}

  public static void build(Runnable plugin) {
    plugin.run();
  }
}
