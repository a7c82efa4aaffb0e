package io.seatunnelgravitino.runtime.delegate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A home as SeaTunnel lays it out from 2.3.12. */
class ConnectorFolderTest {
  @TempDir Path home;

  @BeforeEach
  void install() throws IOException {
    for (String jar :
        List.of(
            "connectors/connector-jdbc-2.3.12.jar",
            "connectors/connector-cdc-mysql-2.3.12.jar",
            "connectors/connector-cdc-base-2.3.12.jar",
            "plugins/connector-jdbc/driver.jar",
            "plugins/common/lib/shared.jar")) {
      Files.createDirectories(home.resolve(jar).getParent());
      Files.createFile(home.resolve(jar));
    }
    Files.writeString(
        home.resolve("connectors/plugin-mapping.properties"),
        "seatunnel.source.Jdbc = connector-jdbc\nseatunnel.source.MySQL-CDC = connector-cdc-mysql");
  }

  private List<String> jarsOf(String source) throws IOException {
    return new ConnectorFolder(home.resolve("connectors"))
        .classPath("source", source).stream()
            .map(url -> String.valueOf(Path.of(url.getPath()).getFileName()))
            .toList();
  }

  @Test
  void aConnectorGetsItsOwnPluginFolderAndTheCommonOnes() throws IOException {
    assertThat(jarsOf("Jdbc"))
        .containsExactlyInAnyOrder("connector-jdbc-2.3.12.jar", "driver.jar", "shared.jar");
  }

  @Test
  void changeCaptureGetsItsBaseJarAndNoFolderOfAnother() throws IOException {
    assertThat(jarsOf("MySQL-CDC"))
        .containsExactlyInAnyOrder(
            "connector-cdc-mysql-2.3.12.jar", "connector-cdc-base-2.3.12.jar", "shared.jar");
  }
}
