package io.seatunnelgravitino.provider.lake.iceberg;

import com.google.common.collect.ImmutableMap;
import io.seatunnelgravitino.error.Refusal;
import io.seatunnelgravitino.provider.CatalogProperties;
import io.seatunnelgravitino.provider.lake.HadoopSettings;
import io.seatunnelgravitino.provider.lake.LakeProvider;
import io.seatunnelgravitino.runtime.FlatOptions;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What Iceberg's library needs to open a catalog: Gravitino's properties, then the job's options.
 */
public final class IcebergSettings {
  static final String CONNECTOR = "Iceberg";

  private static final String NAME = "catalog_name";
  private static final String CATALOG = "iceberg.catalog.config";
  private static final String HADOOP = "hadoop.config";
  private static final String HADOOP_FOLDER = "iceberg.hadoop-conf-path";
  private static final String IMPLEMENTATION = "catalog-impl";

  private static final Map<String, String> ICEBERG_NAMES =
      ImmutableMap.<String, String>builder()
          .put("uri", "uri")
          .put("warehouse", "warehouse")
          .put("io-impl", "io-impl")
          .put("catalog-backend-impl", IMPLEMENTATION)
          .put("jdbc-user", "jdbc.user")
          .put("jdbc-password", "jdbc.password")
          .put("s3-endpoint", "s3.endpoint")
          .put("s3-region", "client.region")
          .put("s3-path-style-access", "s3.path-style-access")
          .put("s3-access-key-id", "s3.access-key-id")
          .put("s3-secret-access-key", "s3.secret-access-key")
          .put("s3-session-token", "s3.session-token")
          .put("oss-endpoint", "oss.endpoint")
          .put("oss-access-key-id", "client.access-key-id")
          .put("oss-secret-access-key", "client.access-key-secret")
          .put("azure-storage-account-name", "adls.auth.shared-key.account.name")
          .put("azure-storage-account-key", "adls.auth.shared-key.account.key")
          .build();

  private final Map<String, String> gravitino;
  private final FlatOptions options;
  private final String backend;

  /** The catalog's properties include its secrets. */
  IcebergSettings(Map<String, String> gravitino, FlatOptions options) {
    this.gravitino = gravitino;
    this.options = options;
    this.backend = gravitino.getOrDefault("catalog-backend", "memory").toLowerCase(Locale.ROOT);
  }

  static void check(FlatOptions options) {
    LakeProvider.checkOptions(options, CONNECTOR, NAME, CATALOG, HADOOP, HADOOP_FOLDER);
  }

  /** A JDBC catalog files its tables under this name, so it must be the one that Gravitino uses. */
  public String name() {
    return options.text(NAME).orElse(gravitino.getOrDefault("catalog-backend-name", backend));
  }

  public Map<String, String> properties() {
    Map<String, String> properties = CatalogProperties.bypassed(gravitino);
    properties.putAll(CatalogProperties.renamed(gravitino, ICEBERG_NAMES));
    Map<String, String> given = options.under(CATALOG).asMap();
    if (given.containsKey("type")) {
      properties.remove(IMPLEMENTATION);
    } else if (!given.containsKey(IMPLEMENTATION) && !backend.equals("custom")) {
      properties.put(IMPLEMENTATION, implementation());
    }
    properties.putAll(given);
    return properties;
  }

  private String implementation() {
    switch (backend) {
      case "jdbc":
        return "org.apache.iceberg.jdbc.JdbcCatalog";
      case "hive":
        return "org.apache.iceberg.hive.HiveCatalog";
      case "rest":
        return "org.apache.iceberg.rest.RESTCatalog";
      default:
        throw new Refusal(
            "its catalog-backend, "
                + backend
                + ", cannot be reached from outside Gravitino. Use jdbc, hive or rest.");
    }
  }

  public Optional<String> jdbcDriver() {
    return Optional.ofNullable(gravitino.get("jdbc-driver"));
  }

  public org.apache.hadoop.conf.Configuration hadoop() {
    return HadoopSettings.of(options, HADOOP_FOLDER, HADOOP, gravitino);
  }
}
