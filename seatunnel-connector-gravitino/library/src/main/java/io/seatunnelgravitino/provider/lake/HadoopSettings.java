package io.seatunnelgravitino.provider.lake;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.provider.CatalogProperties;
import io.seatunnelgravitino.runtime.FlatOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hadoop's settings for a lake, from Gravitino's catalog and a job's {@code options}. */
public final class HadoopSettings {
  private static final List<String> SITE_FILES =
      ImmutableList.of("core-site.xml", "hdfs-site.xml", "hive-site.xml");

  private static final Map<String, String> HADOOP_NAMES =
      ImmutableMap.of(
          "s3-endpoint", "fs.s3a.endpoint",
          "s3-path-style-access", "fs.s3a.path.style.access",
          "s3-access-key-id", "fs.s3a.access.key",
          "s3-secret-access-key", "fs.s3a.secret.key");

  private HadoopSettings() {}

  /**
   * The site files in the folder that one option names, then what Gravitino knows, then the other
   * option's block.
   */
  public static org.apache.hadoop.conf.Configuration of(
      FlatOptions options, String folderKey, String blockKey, Map<String, String> catalog) {
    org.apache.hadoop.conf.Configuration hadoop = new org.apache.hadoop.conf.Configuration();
    Optional<Path> folder = options.text(folderKey).map(Paths::get);
    if (folder.isPresent() && !Files.isDirectory(folder.get())) {
      throw ConnectorException.badOption(
          "options: " + folderKey + " is not a folder on this node.");
    }
    folder.ifPresent(
        found ->
            SITE_FILES.stream()
                .map(found::resolve)
                .filter(Files::exists)
                .forEach(file -> hadoop.addResource(new org.apache.hadoop.fs.Path(file.toUri()))));
    CatalogProperties.renamed(catalog, HADOOP_NAMES).forEach(hadoop::set);
    CatalogProperties.bypassed(catalog).forEach(hadoop::set);
    options.under(blockKey).asMap().forEach(hadoop::set);
    return hadoop;
  }
}
