package io.seatunnelgravitino.install;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** Says what to put where, for each jar that a job would need and the engine would not give it. */
final class MissingJars {
  private static final String VERSION_FILE = "zeta.version.properties";
  private static final Pattern VERSION = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})");

  /** 2.3.12, as {@link #release} numbers it: the first to give each connector its own folder. */
  private static final int FIRST_WITH_CONNECTOR_FOLDERS = 2_003_012;

  /** Taken for the newest, whose rule is the stricter. */
  private static final int UNKNOWN_RELEASE = Integer.MAX_VALUE;

  private static final String CDC_BASE = "connector-cdc-base";
  private static final String CDC_BASE_CLASS =
      "org/apache/seatunnel/connectors/cdc/base/source/IncrementalSource.class";

  private final Path lib;
  private final Path plugins;
  private final Path connectors;
  private final int release;
  private final List<String> advice = new ArrayList<>();

  private MissingJars(Path home) throws IOException {
    lib = home.resolve("lib");
    plugins = home.resolve("plugins");
    connectors = home.resolve("connectors");
    release = release(home.resolve("starter"));
  }

  /** One line for each missing jar. */
  static List<String> in(Path home) throws IOException {
    MissingJars missing = new MissingJars(home);
    missing.checkDriver("PostgreSQL", "org.postgresql:postgresql", "org/postgresql/Driver.class");
    missing.checkDriver("MySQL", "com.mysql:mysql-connector-j", "com/mysql/cj/jdbc/Driver.class");
    missing.checkChangeCapture();
    return missing.advice;
  }

  private void checkDriver(String database, String artifact, String entry) throws IOException {
    List<Path> inPlugins = Jars.holding(Jars.under(plugins, Integer.MAX_VALUE), entry);
    if (isInLib(entry) || inPlugins.stream().anyMatch(this::reachesOurConnector)) {
      return;
    }
    String line = "For " + database + " tables, put the driver " + artifact + " in " + lib;
    advice.add(
        inPlugins.isEmpty()
            ? line
            : line + ". This connector cannot count on the copy at " + inPlugins.get(0));
  }

  /** Older change-capture connectors have the base classes in them; newer ones need the jar. */
  private void checkChangeCapture() throws IOException {
    if (!Jars.named(connectors, CDC_BASE).isEmpty() || isInLib(CDC_BASE_CLASS)) {
      return;
    }
    for (Path jar : Jars.named(connectors, "connector-cdc-")) {
      if (!Jars.holds(jar, CDC_BASE_CLASS)) {
        advice.add(
            String.format(
                "For %s, put org.apache.seatunnel:%s, in the version of your SeaTunnel, in %s",
                jar.getFileName(), CDC_BASE, connectors));
        return;
      }
    }
  }

  private boolean isInLib(String entry) throws IOException {
    return !Jars.holding(Jars.under(lib, 1), entry).isEmpty();
  }

  /**
   * Every jar under plugins/ does, but for those in another connector's folder. 2.3.13 still shares
   * plugins/connector-x/lib/, but only through a slip in its filter, so that does not count.
   */
  private boolean reachesOurConnector(Path jar) {
    Path place = plugins.relativize(jar);
    String folder = place.getName(0).toString();
    return release < FIRST_WITH_CONNECTOR_FOLDERS
        || place.getNameCount() == 1
        || !folder.startsWith("connector-")
        || folder.equalsIgnoreCase(SeaTunnelHome.ARTIFACT);
  }

  /** The engine's version as one number, with three digits for each part. */
  private static int release(Path starter) throws IOException {
    Properties properties = new Properties();
    for (Path jar : Jars.holding(Jars.under(starter, 1), VERSION_FILE)) {
      try (ZipFile zip = new ZipFile(jar.toFile());
          InputStream in = zip.getInputStream(zip.getEntry(VERSION_FILE))) {
        properties.load(in);
      }
    }
    Matcher version = VERSION.matcher(properties.getProperty("project.version", ""));
    if (!version.lookingAt()) {
      return UNKNOWN_RELEASE;
    }
    int number = 0;
    for (int part = 1; part <= version.groupCount(); part++) {
      number = number * 1000 + Integer.parseInt(version.group(part));
    }
    return number;
  }
}
