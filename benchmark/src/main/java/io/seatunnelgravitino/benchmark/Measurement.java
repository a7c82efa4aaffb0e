package io.seatunnelgravitino.benchmark;

import java.util.Locale;

/**
 * One run.
 *
 * @param peakKilobytes the most resident memory, or 0 where that is not known
 */
record Measurement(double seconds, long peakKilobytes) {
  @Override
  public String toString() {
    String time =
        seconds < 0.01
            ? String.format(Locale.ROOT, "%.1f µs", seconds * 1e6)
            : String.format(Locale.ROOT, seconds < 3 ? "%.2f s" : "%.1f s", seconds);
    return peakKilobytes == 0 ? time : time + ", " + peakKilobytes / 1024 + " MB";
  }
}
