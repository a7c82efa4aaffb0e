package io.seatunnelgravitino.provider.lake;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.connector.options.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A job's {@code options} block, under the names that the stock connector gives them. */
public final class HadoopSettings {
  private static final List<String> SITE_FILES =
      ImmutableList.of("core-site.xml", "hdfs-site.xml", "hive-site.xml");

  private final Map<String, String> values = new TreeMap<>();

  /** Nested blocks and dotted keys mean the same. */
  public HadoopSettings(Map<String, Object> block) {
    flatten("", block);
  }

  private void flatten(String prefix, Map<?, ?> block) {
    block.forEach(
        (key, value) -> {
          if (value instanceof Map) {
            flatten(prefix + key + ".", (Map<?, ?>) value);
          } else {
            values.put(prefix + key, String.valueOf(value));
          }
        });
  }

  /** Refuses every option but these and those within them. */
  public void only(String connector, String... known) {
    for (String key : values.keySet()) {
      if (Arrays.stream(known).noneMatch(name -> key.equals(name) || key.startsWith(name + "."))) {
        throw Settings.wrong(
            String.format(
                "options: %s is none of %s. To hand the rows and all options to the stock"
                    + " connector, set connector = %s.",
                key, String.join(", ", known), connector));
      }
    }
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public Map<String, String> block(String key) {
    return below(values, key + ".");
  }

  /** The entries whose keys have the prefix, without it. */
  public static Map<String, String> below(Map<String, String> all, String prefix) {
    Map<String, String> found = new HashMap<>();
    all.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  /**
   * Hadoop's settings: the site files in the folder that one option names, then what Gravitino
   * knows, then the other option's block.
   */
  public org.apache.hadoop.conf.Configuration hadoop(
      String folderKey, String blockKey, Map<String, String> catalog) {
    org.apache.hadoop.conf.Configuration hadoop = new org.apache.hadoop.conf.Configuration();
    Optional<Path> folder = text(folderKey).map(Paths::get);
    if (folder.isPresent() && !Files.isDirectory(folder.get())) {
      throw Settings.wrong("options: " + folderKey + " is not a folder on this node.");
    }
    folder.ifPresent(
        found ->
            SITE_FILES.stream()
                .map(found::resolve)
                .filter(Files::exists)
                .forEach(file -> hadoop.addResource(new org.apache.hadoop.fs.Path(file.toUri()))));
    renamed(
            catalog,
            ImmutableMap.of(
                "s3-endpoint", "fs.s3a.endpoint",
                "s3-path-style-access", "fs.s3a.path.style.access",
                "s3-access-key-id", "fs.s3a.access.key",
                "s3-secret-access-key", "fs.s3a.secret.key"))
        .forEach(hadoop::set);
    bypassed(catalog).forEach(hadoop::set);
    block(blockKey).forEach(hadoop::set);
    return hadoop;
  }

  /** The properties that a Gravitino catalog hands to its library as they are. */
  public static Map<String, String> bypassed(Map<String, String> catalog) {
    return below(catalog, "gravitino.bypass.");
  }

  /** Those of the properties that have a new name, under it. */
  public static Map<String, String> renamed(
      Map<String, String> properties, Map<String, String> newNames) {
    Map<String, String> found = new HashMap<>();
    newNames.forEach((name, newName) -> found.put(newName, properties.get(name)));
    found.values().removeIf(Objects::isNull);
    return found;
  }
}
