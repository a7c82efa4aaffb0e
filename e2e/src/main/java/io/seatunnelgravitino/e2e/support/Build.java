package io.seatunnelgravitino.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** Where the Maven build left things, and a scratch area beside them. */
public final class Build {
  public static final Path CLASSES =
      Unchecked.get(
          () -> Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
  public static final Path TARGET = CLASSES.resolve("..").normalize();
  public static final Path PROJECT = TARGET.resolve("../..").normalize();

  /** Emptied when a run starts, not when it ends, so that its logs can be read. */
  private static final Lazy<Path> RUN =
      new Lazy<>(
          () -> {
            Path run = TARGET.resolve("run");
            FileUtils.deleteDirectory(run.toFile());
            return run;
          });

  private Build() {}

  /** A value from build.properties. */
  public static String property(String key) {
    Properties properties = new Properties();
    Unchecked.run(() -> properties.load(new java.io.StringReader(resource("build.properties"))));
    return requireNonNull(properties.getProperty(key), key);
  }

  public static String resource(String name) {
    return Unchecked.get(() -> IOUtils.resourceToString("/" + name, UTF_8));
  }

  public static Path pluginJar() {
    return PROJECT
        .resolve("seatunnel-connector-gravitino/plugin/target")
        .resolve("connector-gravitino-" + property("version") + ".jar");
  }

  public static Path newDirectory(String prefix) {
    return Unchecked.get(() -> Files.createDirectories(RUN.get().resolve(Names.unique(prefix))));
  }
}
