package io.seatunnelgravitino.benchmark;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The build of the connector that jobs run with: this one, unless it is another's turn. */
final class TimedJar {
  private static Path current = Build.pluginJar();

  private TimedJar() {}

  static Measurement with(Path jar, Supplier<Measurement> run) {
    current = jar;
    try {
      return run.get();
    } finally {
      current = Build.pluginJar();
    }
  }

  static void putInto(SeaTunnelHome home) {
    Path installed = home.path().resolve("connectors").resolve(Build.pluginJar().getFileName());
    Unchecked.run(() -> Files.copy(current, installed, REPLACE_EXISTING));
  }
}
