package io.seatunnelgravitino.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seatunnelgravitino.e2e.engine.JavaProcess;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged command line, run through its launcher in a small heap. */
public record Cli(Map<String, String> environment) {
  private static final Path LAUNCHER =
      Build.PROJECT.resolve("seatunnel-connector-gravitino/cli/target/seatunnel-gravitino");

  /** How one run ended. */
  public record Outcome(int exitCode, String out, String err) {
    public Outcome assertExit(int expected) {
      if (exitCode != expected) {
        throw new AssertionError("Exit code " + exitCode + ", not " + expected + ":\n" + out + err);
      }
      return this;
    }

    public JsonNode json() {
      return Unchecked.get(() -> new ObjectMapper().readTree(out));
    }
  }

  /** With the suite's Gravitino in its environment, and the drivers of a SeaTunnel home. */
  public static Cli onSuite() {
    return new Cli(Suite.gravitino().environment())
        .with("SEATUNNEL_HOME", Build.TARGET.resolve("stock/" + SeaTunnelHome.DRIVERS).toString());
  }

  public Cli with(String variable, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value);
    return new Cli(changed);
  }

  /** Writes a file to pass to a command. */
  public static Path file(String name, String content) {
    return Unchecked.get(() -> Files.writeString(Build.newDirectory("cli").resolve(name), content));
  }

  public Outcome run(Object... arguments) {
    Path out = file("out", "");
    Path err = out.resolveSibling("err");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of("sh", LAUNCHER), Stream.of(arguments))
                    .map(String::valueOf)
                    .toList())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("GRAVITINO_.*|SEATUNNEL_.*"));
    builder.environment().putAll(environment);
    builder.environment().put("JAVA_HOME", JavaProcess.currentJdk().toString());
    builder.environment().put("JAVA_OPTS", "-Xmx256m -Duser.timezone=America/New_York");
    return Unchecked.get(
        () -> {
          Process process = builder.start();
          if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("No end after two minutes; see " + err);
          }
          return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        });
  }
}
