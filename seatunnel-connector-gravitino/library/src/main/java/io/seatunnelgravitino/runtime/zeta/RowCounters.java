package io.seatunnelgravitino.runtime.zeta;

import org.apache.seatunnel.api.common.metrics.MetricsContext;

/** Corrects one set of the engine's metrics, which take a whole block for one row of one byte. */
final class RowCounters {
  private final MetricsContext metrics;
  private final String[] endings;
  private long rows;
  private long bytes;

  RowCounters(MetricsContext metrics, String table) {
    this.metrics = metrics;
    this.endings = new String[] {"", "#" + table};
  }

  void count(RowBlock block) {
    rows += block.rows() - 1;
    bytes += block.bytes() - 1;
  }

  /** Adds what was counted since the last call to the metrics whose names start so. */
  void publish(String start) {
    if (rows == 0 && bytes == 0) {
      return;
    }
    for (String ending : endings) {
      metrics.counter(start + "Count" + ending).inc(rows);
      metrics.meter(start + "QPS" + ending).markEvent(rows);
      metrics.counter(start + "Bytes" + ending).inc(bytes);
      metrics.meter(start + "BytesPerSeconds" + ending).markEvent(bytes);
    }
    rows = 0;
    bytes = 0;
  }
}
