package io.seatunnelgravitino.provider.lake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.runtime.FlatOptions;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IcebergSettingsTest {
  private static final Map<String, String> CATALOG =
      Map.of(
          "catalog-backend", "JDBC",
          "uri", "jdbc:postgresql://db/meta",
          "jdbc-user", "ann",
          "jdbc-password", "pw",
          "s3-access-key-id", "key",
          "gravitino.bypass.clients", "4",
          "in-use", "true");

  @Test
  void followGravitinoUnlessTheJobSaysOtherwise() {
    IcebergSettings settings =
        new IcebergSettings(
            CATALOG,
            new FlatOptions(
                Map.of(
                    "iceberg", Map.of("catalog.config", Map.of("jdbc", Map.of("user", "bob"))),
                    "hadoop.config", Map.of("io.file.buffer.size", 512))));

    assertThat(settings.name()).isEqualTo("jdbc");
    assertThat(settings.properties())
        .isEqualTo(
            Map.of(
                "catalog-impl", "org.apache.iceberg.jdbc.JdbcCatalog",
                "uri", "jdbc:postgresql://db/meta",
                "jdbc.user", "bob",
                "jdbc.password", "pw",
                "s3.access-key-id", "key",
                "clients", "4"));
    assertThat(settings.hadoop().get("fs.s3a.access.key")).isEqualTo("key");
    assertThat(settings.hadoop().get("io.file.buffer.size")).isEqualTo("512");
  }

  @Test
  void aCatalogInGravitinosMemoryIsRefused() {
    IcebergSettings settings =
        new IcebergSettings(Map.of("catalog-backend", "memory"), new FlatOptions(Map.of()));

    assertThatThrownBy(settings::properties).hasMessageContaining("Use jdbc, hive or rest");
  }
}
