package io.seatunnelgravitino.install;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * An unpacked SeaTunnel, and the two things that we change in it: one jar and two mapping lines.
 */
final class SeaTunnelHome {
  static final String ARTIFACT = "connector-gravitino";
  private static final String OUR_CLASS = Installer.class.getName().replace('.', '/') + ".class";
  private static final List<String> MAPPING_KEYS =
      Arrays.asList("seatunnel.source.Gravitino", "seatunnel.sink.Gravitino");

  private final Path root;
  private final Path connectors;
  private final Path mapping;

  SeaTunnelHome(Path folder) throws WrongHomeException {
    root = folder.toAbsolutePath().normalize();
    connectors = root.resolve("connectors");
    mapping = connectors.resolve("plugin-mapping.properties");
    if (!Files.isDirectory(root)) {
      throw new WrongHomeException(root + " is not a folder.");
    }
    if (!Files.isRegularFile(mapping)) {
      throw new WrongHomeException(
          root
              + " is not a SeaTunnel home: it has no connectors/plugin-mapping.properties."
              + " Name the folder that holds connectors/, lib/ and starter/.");
    }
  }

  /** Returns a line for each change, and none if all was in place. */
  List<String> install(Path jar, String version) throws IOException, WrongHomeException {
    Path target = connectors.resolve(ARTIFACT + "-" + version + ".jar");
    List<String> missingKeys = missingMappingKeys();
    List<Path> installed = installedCopies();

    List<String> changes = new ArrayList<>();
    byte[] content = Files.readAllBytes(jar);
    if (!installed.contains(target) || !Arrays.equals(content, Files.readAllBytes(target))) {
      // A running engine must never see half a jar.
      Path partial = Files.write(connectors.resolve("." + ARTIFACT + ".partial"), content);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      changes.add("Copied " + target);
    }
    for (Path older : installed) {
      if (!older.equals(target)) {
        Files.delete(older);
        changes.add("Removed " + older);
      }
    }
    if (!missingKeys.isEmpty()) {
      appendToMapping(missingKeys);
      changes.add("Added " + String.join(" and ", missingKeys) + " to " + mapping);
    }
    return changes;
  }

  /** What to put where, for each jar that the engine would not find. */
  List<String> missingJars() throws IOException {
    return MissingJars.in(root);
  }

  private List<String> missingMappingKeys() throws IOException, WrongHomeException {
    Properties lines = new Properties();
    try (InputStream in = Files.newInputStream(mapping)) {
      lines.load(in);
    }
    List<String> missing = new ArrayList<>(MAPPING_KEYS);
    for (String key : lines.stringPropertyNames()) {
      // The engine matches plugin names in any letter case.
      if (missing.removeIf(key::equalsIgnoreCase)
          && !lines.getProperty(key).trim().equals(ARTIFACT)) {
        throw new WrongHomeException(
            mapping + " already gives " + key + " to another jar. Remove that line first.");
      }
    }
    return missing;
  }

  private void appendToMapping(List<String> keys) throws IOException {
    String text = new String(Files.readAllBytes(mapping), StandardCharsets.ISO_8859_1);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    StringBuilder added = new StringBuilder(text.isEmpty() || text.endsWith("\n") ? "" : newline);
    keys.forEach(key -> added.append(key).append(" = ").append(ARTIFACT).append(newline));
    Files.write(
        mapping, added.toString().getBytes(StandardCharsets.ISO_8859_1), StandardOpenOption.APPEND);
  }

  /** The jars that the engine could take for ours. */
  private List<Path> installedCopies() throws IOException, WrongHomeException {
    List<Path> copies = Jars.named(connectors, ARTIFACT);
    for (Path copy : copies) {
      if (!Jars.holds(copy, OUR_CLASS)) {
        throw new WrongHomeException(
            copy + " is not this connector, but the engine would take it for it. Move it away.");
      }
    }
    return copies;
  }
}
