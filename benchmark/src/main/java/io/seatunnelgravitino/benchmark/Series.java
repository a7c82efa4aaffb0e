package io.seatunnelgravitino.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The runs of one contender. The first that has no result ends them. */
final class Series {
  private final List<Measurement> runs = new ArrayList<>();
  private @Nullable String failure;

  void attempt(String label, Supplier<Measurement> run) {
    if (failed()) {
      return;
    }
    try {
      runs.add(run.get());
    } catch (NoResult e) {
      failure = e.getMessage();
    }
    System.err.println(label + ": " + (failed() ? failure : runs.get(runs.size() - 1)));
  }

  boolean failed() {
    return failure != null;
  }

  /** The median. */
  double seconds() {
    double[] sorted = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  @Override
  public String toString() {
    if (failure != null) {
      return failure;
    }
    long peak = runs.stream().mapToLong(Measurement::peakKilobytes).max().orElseThrow();
    return new Measurement(seconds(), peak).toString();
  }
}
