package io.seatunnelgravitino.runtime.delegate;

import static java.util.Objects.requireNonNull;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.common.config.Common;

/** The {@code connectors} folder of the SeaTunnel that this jar runs in. */
final class ConnectorFolder {
  private static final String MAPPING = "plugin-mapping.properties";

  private final Path folder;

  ConnectorFolder(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** The one that holds our jar, or else the engine's: a cluster may run an uploaded copy. */
  static ConnectorFolder locate() {
    CodeSource ours = ConnectorFolder.class.getProtectionDomain().getCodeSource();
    Path beside = path(ours.getLocation()).resolveSibling(MAPPING);
    return new ConnectorFolder(
        Files.exists(beside) ? requireNonNull(beside.getParent()) : Common.connectorDir());
  }

  /** The jar of a connector, where {@code role} is {@code source} or {@code sink}. */
  Path jarOf(String role, String connector) throws IOException {
    String artifact = artifactOf(role, connector);
    // The version must follow: connector-http is not in connector-http-feishu-2.3.8.jar.
    Pattern name =
        Pattern.compile(Pattern.quote(artifact) + "(-\\d.*)?\\.jar", Pattern.CASE_INSENSITIVE);
    List<Path> found = jarsUnder(folder, 1);
    found.removeIf(jar -> !name.matcher(String.valueOf(jar.getFileName())).matches());
    if (found.size() != 1) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          found.isEmpty()
              ? String.format(
                  "the %s %s is not installed. Put org.apache.seatunnel:%s, in the version of your"
                      + " SeaTunnel, in %s on every node",
                  connector, role, artifact, folder)
              : "keep only one of " + found);
    }
    return found.get(0);
  }

  /**
   * A connector's jar, and those that the engine would add to it: from plugins/ and from env.jars.
   */
  List<URL> classPath(String role, String connector) throws IOException {
    Set<Path> jars = new LinkedHashSet<>();
    jars.add(jarOf(role, connector));
    String artifact = artifactOf(role, connector);
    for (Path jar : jarsUnder(folder, 1)) {
      // From SeaTunnel 2.3.12, the change-capture connectors have their common part in a jar of its
      // own.
      if (artifact.contains("cdc")
          && String.valueOf(jar.getFileName()).startsWith("connector-cdc-base")) {
        jars.add(jar);
      }
    }
    Path plugins = folder.resolveSibling("plugins");
    for (Path jar : jarsUnder(plugins, Integer.MAX_VALUE)) {
      // Also from then on, plugins/connector-x/ is for that connector alone. Here it serves ours.
      Path within = plugins.relativize(jar);
      String owner = within.getNameCount() > 1 ? within.getName(0).toString() : "";
      if (!owner.startsWith("connector-")
          || owner.equalsIgnoreCase(artifact)
          || owner.equalsIgnoreCase("connector-gravitino")) {
        jars.add(jar);
      }
    }
    ClassLoader job = ConnectorFolder.class.getClassLoader();
    if (job instanceof URLClassLoader && job != SeaTunnelSource.class.getClassLoader()) {
      for (URL url : ((URLClassLoader) job).getURLs()) {
        if (url.getProtocol().equals("file")
            && !path(url).startsWith(folder)
            && !path(url).startsWith(plugins)) {
          jars.add(path(url));
        }
      }
    }
    List<URL> urls = new ArrayList<>();
    for (Path each : jars) {
      urls.add(each.toUri().toURL());
    }
    return urls;
  }

  Path lib() {
    return folder.resolveSibling("lib");
  }

  private String artifactOf(String role, String connector) throws IOException {
    Path mapping = folder.resolve(MAPPING);
    Properties lines = new Properties();
    if (Files.exists(mapping)) {
      try (InputStream in = Files.newInputStream(mapping)) {
        lines.load(in);
      }
    }
    String prefix = "seatunnel." + role + ".";
    Map<String, String> artifacts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String key : lines.stringPropertyNames()) {
      if (key.startsWith(prefix)) {
        artifacts.put(key.substring(prefix.length()), lines.getProperty(key).trim());
      }
    }
    String artifact = artifacts.get(connector);
    if (artifact == null) {
      throw new ConnectorException(
          ErrorCode.NOT_INSTALLED,
          String.format(
              "there is no %s named %s.%s If it is a connector of your own, put its jar in %s and"
                  + " a line \"%s%s = <name of the jar, less its version>\" in %s",
              role,
              connector,
              Suggestions.didYouMean(connector, artifacts.keySet()),
              folder,
              prefix,
              connector,
              MAPPING));
    }
    return artifact;
  }

  private static List<Path> jarsUnder(Path root, int depth) throws IOException {
    if (!Files.isDirectory(root)) {
      return new ArrayList<>();
    }
    try (Stream<Path> files = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted()
          .collect(Collectors.toCollection(ArrayList::new));
    }
  }

  private static Path path(URL url) {
    try {
      return Paths.get(url.toURI());
    } catch (URISyntaxException unescaped) {
      return Paths.get(url.getPath());
    }
  }
}
