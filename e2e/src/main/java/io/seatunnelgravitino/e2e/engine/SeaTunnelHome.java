package io.seatunnelgravitino.e2e.engine;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A SeaTunnel installation, put together from the stock jars that e2e/pom.xml fetches. */
public record SeaTunnelHome(Path path, Path jdk) {
  public static final String OLDEST = Build.property("seatunnel.oldest");
  public static final String NEWEST = Build.property("seatunnel.newest");
  public static final String DRIVERS = "drivers";
  private static final String LOG = "engine.log";

  /** A new home without the plugin, from folders of target/stock laid over one another. */
  public static SeaTunnelHome assemble(String... layers) {
    Path home = Build.newDirectory("seatunnel");
    Unchecked.run(
        () -> {
          for (String folder : List.of("config", "connectors", "lib", "plugins", "starter")) {
            Files.createDirectory(home.resolve(folder));
          }
          Files.writeString(
              home.resolve("connectors/plugin-mapping.properties"),
              Build.resource("engine/plugin-mapping.properties"));
          for (String layer : layers) {
            link(Build.TARGET.resolve("stock").resolve(layer), home);
          }
        });
    return new SeaTunnelHome(home, JavaProcess.currentJdk());
  }

  /** Runs the packaged jar's installer on this home. */
  public SeaTunnelHome install() {
    install(Build.pluginJar());
    return this;
  }

  /** Runs this jar's installer on this home, and returns what it printed. */
  public String install(Path jar) {
    List<String> arguments = List.of("-jar", jar.toString(), "install", path.toString());
    Path log = Build.newDirectory("install").resolve("output.log");
    JavaProcess installer = new JavaProcess(jdk, arguments, Map.of(), log);
    if (installer.awaitExit() != 0) {
      throw new AssertionError("The installer failed:\n" + installer.output());
    }
    return installer.output();
  }

  /** The same home, run on another JDK. Only {@link #runLocal} works below Java 17. */
  public SeaTunnelHome on(Path otherJdk) {
    return new SeaTunnelHome(path, otherJdk);
  }

  /** Runs a job in a process of its own, as {@code seatunnel.sh -m local} does. */
  public JobResult runLocal(String job, Map<String, String> environment) {
    Path directory = Build.newDirectory("local");
    JavaProcess process =
        new JavaProcess(jdk, localArguments(job, directory), environment, directory.resolve(LOG));
    boolean finished = process.awaitExit() == 0;
    String log = process.output();
    String error = log.substring(Math.max(0, log.indexOf("Exception in thread \"main\"")));
    return new JobResult(finished ? "FINISHED" : "FAILED", finished ? "" : error, log);
  }

  /** Writes the job and the engine's settings to a folder, and returns what {@code java} needs. */
  public List<String> localArguments(String job, Path directory) {
    Path file = Unchecked.get(() -> Files.writeString(directory.resolve("job.conf"), job));
    int port = Loopback.freePort();
    List<String> main =
        List.of(
            "org.apache.seatunnel.core.starter.seatunnel.SeaTunnelClient",
            "--master",
            "local",
            "--config",
            file.toString());
    NodeConfig config =
        new NodeConfig(directory, port, port, directory, NodeConfig.ANY_NUMBER_OF_SLOTS);
    return arguments(config, List.of(), main);
  }

  JavaProcess start(
      NodeConfig config,
      List<Path> moreClasses,
      List<String> main,
      Map<String, String> environment) {
    return new JavaProcess(
        jdk, arguments(config, moreClasses, main), environment, config.directory().resolve(LOG));
  }

  private List<String> arguments(NodeConfig config, List<Path> moreClasses, List<String> main) {
    StringJoiner classPath = new StringJoiner(File.pathSeparator);
    classPath.add(path.resolve("lib") + File.separator + "*");
    classPath.add(path.resolve("starter/seatunnel-starter.jar").toString());
    moreClasses.forEach(folder -> classPath.add(folder.toString()));
    List<String> arguments = new ArrayList<>(config.write());
    arguments.addAll(List.of("-DSEATUNNEL_HOME=" + path, "-cp", classPath.toString()));
    arguments.addAll(main);
    return arguments;
  }

  private static void link(Path layer, Path home) throws IOException {
    try (Stream<Path> files = Files.walk(layer)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path link = home.resolve(layer.relativize(file));
        Files.createDirectories(link.getParent());
        Files.createLink(link, file);
      }
    }
  }
}
