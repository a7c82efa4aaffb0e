package io.seatunnelgravitino.e2e;

import static io.seatunnelgravitino.e2e.engine.SeaTunnelHome.NEWEST;
import static io.seatunnelgravitino.e2e.engine.SeaTunnelHome.OLDEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The installer asks for a driver in just those homes where a job would miss it. */
@Tag("full")
class DriverFoldersIT {
  private final Schema schema =
      Suite.postgresql().newSchema().sql("CREATE TABLE t AS SELECT 1 AS id");

  static Stream<Arguments> places() {
    return Stream.of(
        arguments(OLDEST, "plugins/connector-jdbc", true),
        arguments(NEWEST, "plugins", true),
        arguments(NEWEST, "plugins/jdbc/lib/more", true),
        arguments(NEWEST, "plugins/connector-gravitino", true),
        arguments(NEWEST, "plugins/connector-jdbc", false));
  }

  @ParameterizedTest
  @MethodSource("places")
  void theInstallerAgreesWithTheEngine(String version, String place, boolean found)
      throws IOException {
    SeaTunnelHome home = SeaTunnelHome.assemble(version, SeaTunnelHome.DRIVERS);
    Path folder = Files.createDirectories(home.path().resolve(place));
    try (var drivers = Files.newDirectoryStream(home.path().resolve("lib"), "postgresql-*.jar")) {
      for (Path driver : drivers) {
        Files.move(driver, folder.resolve(driver.getFileName()));
      }
    }

    String advice = home.install(Build.pluginJar());
    JobResult result =
        home.runLocal(
            Suite.job(
                "table = \"" + schema.id("t") + "\"", "table = \"" + schema.id("copy") + "\""),
            Suite.gravitino().environment());

    if (found) {
      result.assertSucceeded();
      assertThat(schema.rows("TABLE copy")).containsExactly("1");
      assertThat(advice).doesNotContain("put the driver");
    } else {
      assertThat(result.assertFailed()).contains("postgresql-<version>.jar");
      assertThat(advice).contains("org.postgresql:postgresql in " + home.path().resolve("lib"));
    }
  }
}
