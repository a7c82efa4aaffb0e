package io.seatunnelgravitino.e2e.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A JVM in America/New_York whose output goes to a file. */
public final class JavaProcess implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  private final Process process;
  private final Path output;

  /** Starts {@code java} of the given JDK in the folder of the output file. */
  public JavaProcess(
      Path jdk, List<String> arguments, Map<String, String> environment, Path output) {
    List<String> command = new ArrayList<>();
    command.add(jdk.resolve("bin/java").toString());
    // Short jobs end before the optimizing compiler would pay off.
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx2g"));
    command.addAll(List.of("-Duser.timezone=America/New_York", "-Dfile.encoding=UTF-8"));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(output.resolveSibling(".").toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("GRAVITINO_.*|SEATUNNEL_.*"));
    builder.environment().putAll(environment);
    this.process = Unchecked.get(builder::start);
    this.output = output;
  }

  /** The JDK that runs the tests. */
  public static Path currentJdk() {
    return Path.of(System.getProperty("java.home"));
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public int awaitExit() {
    if (!Unchecked.get(() -> process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS))) {
      close();
      throw new AssertionError("No end after " + LIMIT.toMinutes() + " minutes; see " + output);
    }
    return process.exitValue();
  }

  public Path outputFile() {
    return output;
  }

  public String output() {
    return new String(Unchecked.get(() -> Files.readAllBytes(output)), UTF_8);
  }

  /** Kills the process, as a crash would. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
