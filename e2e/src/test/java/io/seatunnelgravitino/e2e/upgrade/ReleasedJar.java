package io.seatunnelgravitino.e2e.upgrade;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.FileUtils;

/** The connector as it was while its checkpoints still held Java-serialized classes. */
final class ReleasedJar {
  private static final String COMMIT = "f8ce896";
  private static final String MODULE = "seatunnel-connector-gravitino/plugin";
  private static final Path FOLDER = Build.TARGET.resolve("released");
  private static final Path JAR = FOLDER.resolve("connector-gravitino-" + COMMIT + ".jar");
  private static final Path LOG = FOLDER.resolve("build.log");

  private ReleasedJar() {}

  /** The jar at E2E_RELEASED_JAR, or else one built from this repository's history and kept. */
  static Path get() {
    String given = System.getenv("E2E_RELEASED_JAR");
    if (given != null && !given.isBlank()) {
      return Path.of(given).toAbsolutePath();
    }
    if (!Files.exists(JAR)) {
      Unchecked.run(ReleasedJar::build);
    }
    return JAR;
  }

  private static void build() throws IOException, InterruptedException {
    Path sources = Files.createDirectories(FOLDER.resolve("sources"));
    try {
      assumeTrue(
          hasCommit(),
          "This checkout lacks the commit " + COMMIT + ". Fetch it, or set E2E_RELEASED_JAR");
      String archive = sources.resolve("sources.tar").toString();
      run(Build.PROJECT, "git", "archive", "--output", archive, COMMIT);
      run(sources, "tar", "-xf", archive);
      run(sources, "./mvnw", "-B", "package", "-Dquick", "-DskipTests", "-pl", MODULE, "-am");
      Path built = sources.resolve(MODULE).resolve("target/connector-gravitino-0.1.0.jar");
      Files.move(built, JAR, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      FileUtils.deleteDirectory(sources.toFile());
    }
  }

  private static boolean hasCommit() throws InterruptedException {
    try {
      return exitCode(Build.PROJECT, "git", "cat-file", "-e", COMMIT + "^{commit}") == 0;
    } catch (IOException noGit) {
      return false;
    }
  }

  private static void run(Path folder, String... command) throws IOException, InterruptedException {
    if (exitCode(folder, command) != 0) {
      throw new AssertionError(String.join(" ", command) + " failed; see " + LOG);
    }
  }

  private static int exitCode(Path folder, String... command)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile());
    // Inherited from the Maven that runs the tests, it would point the inner one at today's tree.
    builder.environment().remove("MAVEN_PROJECTBASEDIR");
    return builder.start().waitFor();
  }
}
