package io.seatunnelgravitino.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallerTest {
  private static final String OURS = "io/seatunnelgravitino/install/Installer.class";
  private static final String STOCK_LINES = "# stock\nseatunnel.sink.Console = connector-console\n";
  private static final String OUR_LINES =
      "seatunnel.source.Gravitino = connector-gravitino\n"
          + "seatunnel.sink.Gravitino = connector-gravitino\n";

  @TempDir Path folder;
  private Path home;
  private Path mapping;
  private Path jar;
  private String printed = "";

  @BeforeEach
  void unpackSeaTunnel() throws IOException {
    home = folder.resolve("sea tunnel");
    jar(home.resolve("connectors/connector-console-2.3.8.jar"), "Console.class");
    mapping = Files.writeString(home.resolve("connectors/plugin-mapping.properties"), STOCK_LINES);
    jar = jar(folder.resolve("download (1).jar"), OURS);
  }

  @Test
  void addsOneJarAndTwoLines() throws IOException {
    Map<String, String> expected = files();
    expected.put("connectors/connector-gravitino-1.0.jar", content(jar));
    expected.put("connectors/plugin-mapping.properties", STOCK_LINES + OUR_LINES);

    assertThat(run("install", home.toString())).isZero();
    assertThat(files()).isEqualTo(expected);
  }

  @Test
  void changesNothingTheSecondTimeEvenWhenRunFromTheInstalledJar() throws IOException {
    run("install", home.toString());
    Map<String, String> first = files();
    jar = home.resolve("connectors/connector-gravitino-1.0.jar");

    assertThat(run("install", home.toString())).isZero();
    assertThat(files()).isEqualTo(first);
    assertThat(printed).contains("nothing changed");
  }

  @Test
  void replacesOlderCopies() throws IOException {
    Path older = jar(home.resolve("connectors/connector-gravitino-0.9.jar"), OURS);
    Path same = jar(home.resolve("connectors/connector-gravitino-1.0.jar"), OURS, "Old.class");

    assertThat(run("install", home.toString())).isZero();
    assertThat(older).doesNotExist();
    assertThat(same).hasSameBinaryContentAs(jar);
  }

  @Test
  void keepsTheLineEndsOfAMappingThatLacksItsLastOne() throws IOException {
    Files.writeString(mapping, "a = b\r\nseatunnel.source.gravitino=connector-gravitino");

    assertThat(run("install", home.toString())).isZero();
    assertThat(content(mapping))
        .isEqualTo(
            "a = b\r\nseatunnel.source.gravitino=connector-gravitino\r\n"
                + "seatunnel.sink.Gravitino = connector-gravitino\r\n");
  }

  @Test
  void leavesAnotherMakersPluginAlone() throws IOException {
    Path foreign = jar(home.resolve("connectors/connector-gravitino-9.jar"), "Other.class");
    assertRefused("connector-gravitino-9.jar is not this connector", "install", home.toString());

    Files.delete(foreign);
    Files.writeString(mapping, "seatunnel.sink.Gravitino = connector-other\n");
    assertRefused("to another jar", "install", home.toString());
  }

  @Test
  void namesOnlyTheDriversThatAreMissing() throws IOException {
    jar(home.resolve("lib/any-name.jar"), "org/postgresql/Driver.class");
    run("install", home.toString());
    assertThat(printed)
        .contains("com.mysql:mysql-connector-j in " + home.resolve("lib"))
        .doesNotContain("PostgreSQL");

    jar(home.resolve("plugins/jdbc/lib/mysql.jar"), "com/mysql/cj/jdbc/Driver.class");
    run("install", home.toString());
    assertThat(printed).doesNotContain("driver");
  }

  @ParameterizedTest
  @CsvSource({
    "2.3.8,          plugins/connector-jdbc,      true",
    "2.3.11,         plugins/connector-jdbc/lib,  true",
    "2.3.12,         plugins/connector-gravitino, true",
    "2.3.12,         plugins/connector-jdbc,      false",
    "2.3.13,         plugins/connector-jdbc/lib,  false",
    "2.3.13,         plugins,                     true",
    "2.3.13,         plugins/jdbc/lib/more,       true",
    "3.0.0-SNAPSHOT, plugins/connector-jdbc,      false",
    "unknown,        plugins/jdbc,                true",
    "unknown,        plugins/connector-jdbc,      false",
  })
  void countsADriverOnlyWhereTheEngineGivesItToUs(String version, String place, boolean counts)
      throws IOException {
    engine(version);
    Path postgresql = jar(home.resolve(place).resolve("a.jar"), "org/postgresql/Driver.class");
    Path mysql = jar(home.resolve(place).resolve("b.jar"), "com/mysql/cj/jdbc/Driver.class");

    assertThat(run("install", home.toString())).isZero();

    if (counts) {
      assertThat(printed).doesNotContain("put the driver");
    } else {
      assertThat(printed)
          .contains("org.postgresql:postgresql in " + home.resolve("lib"), postgresql.toString())
          .contains("com.mysql:mysql-connector-j in " + home.resolve("lib"), mysql.toString());
    }
  }

  @Test
  void asksForTheCdcBaseOnlyBesideAConnectorThatLacksIt() throws IOException {
    String base = "org/apache/seatunnel/connectors/cdc/base/source/IncrementalSource.class";
    jar(home.resolve("connectors/connector-cdc-oracle-2.3.8.jar"), base);
    run("install", home.toString());
    assertThat(printed).doesNotContain("connector-cdc-base");

    jar(home.resolve("connectors/connector-cdc-mysql-2.3.13.jar"), "MySql.class");
    run("install", home.toString());
    assertThat(printed)
        .contains(
            "For connector-cdc-mysql-2.3.13.jar, put org.apache.seatunnel:connector-cdc-base",
            "in " + home.resolve("connectors"));

    jar(home.resolve("connectors/connector-cdc-base-2.3.13.jar"), base);
    run("install", home.toString());
    assertThat(printed).doesNotContain("connector-cdc-base");
  }

  @Test
  void explainsWrongUse() throws IOException {
    assertRefused("Usage:");
    assertRefused("Usage:", "instal", home.toString());
    assertRefused("Is SEATUNNEL_HOME set?", "install");
    assertRefused("Is SEATUNNEL_HOME set?", "install", "");
    assertRefused("in quotes", "install", "sea", "tunnel");
    assertRefused("is not a folder", "install", folder.resolve("nowhere").toString());
    assertRefused("is not a SeaTunnel home", "install", home.resolve("connectors").toString());
  }

  private void assertRefused(String message, String... args) throws IOException {
    Map<String, String> before = files();
    assertThat(run(args)).isEqualTo(2);
    assertThat(printed).contains(message);
    assertThat(files()).isEqualTo(before);
  }

  private void engine(String version) throws IOException {
    Path starter = Files.createDirectory(home.resolve("starter")).resolve("seatunnel-starter.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(starter))) {
      zip.putNextEntry(new ZipEntry("zeta.version.properties"));
      zip.write(("project.version=" + version).getBytes(UTF_8));
    }
  }

  private int run(String... args) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    int code = Installer.run(List.of(args), jar, "1.0", out, out);
    printed = bytes.toString(UTF_8);
    return code;
  }

  private Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(home.relativize(file).toString().replace('\\', '/'), content(file));
      }
    }
    return files;
  }

  private static String content(Path file) throws IOException {
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }

  private static Path jar(Path file, String... entries) throws IOException {
    Files.createDirectories(file.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String entry : entries) {
        zip.putNextEntry(new ZipEntry(entry));
      }
    }
    return file;
  }
}
