package io.seatunnelgravitino.benchmark;

import io.seatunnelgravitino.e2e.engine.JavaProcess;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process, timed from its start to its exit. */
record TimedProcess(Measurement measurement, Path output) {
  private static final Duration LIMIT = Duration.ofMinutes(20);
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

  /**
   * A JVM with its default compiler and collector, in UTC, where stock connectors shift no time.
   */
  static TimedProcess java(List<String> arguments, Map<String, String> environment) {
    List<String> command = new ArrayList<>();
    command.add(JavaProcess.currentJdk().resolve("bin/java").toString());
    command.addAll(List.of("-Duser.timezone=UTC", "-Dfile.encoding=UTF-8"));
    command.addAll(arguments);
    return run(command, environment);
  }

  static TimedProcess run(List<String> command, Map<String, String> environment) {
    Path folder = Build.newDirectory("timed");
    Path output = folder.resolve("output.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = Unchecked.get(builder::start);
    AtExit.close(process::destroyForcibly);
    long peak = 0;
    while (!Unchecked.get(() -> process.waitFor(20, TimeUnit.MILLISECONDS))) {
      peak = Math.max(peak, peakKilobytes(process));
      if (System.nanoTime() - start > LIMIT.toNanos()) {
        process.destroyForcibly().onExit().join();
        throw new NoResult("no end after " + LIMIT.toMinutes() + " minutes");
      }
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      System.err.println("Exit code " + process.exitValue() + "; see " + output);
      throw new NoResult("fails");
    }
    return new TimedProcess(new Measurement(seconds, peak), output);
  }

  /** Linux's high-water mark of resident memory. Other systems, and an ended process, have none. */
  private static long peakKilobytes(Process process) {
    try {
      Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid(), "status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException absent) {
      return 0;
    }
  }
}
