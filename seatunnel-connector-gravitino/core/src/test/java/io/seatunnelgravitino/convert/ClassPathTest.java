package io.seatunnelgravitino.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.model.ColumnDefinition;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.model.TypeNames;
import java.io.File;
import java.util.List;
import org.apache.gravitino.rel.types.Types;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This module's tests run with all that a program needs for the convertor, and JUnit. */
class ClassPathTest {
  @Test
  void hasNoDatabaseKafkaHadoopIcebergOrHttpClient() {
    assertThat(System.getProperty("java.class.path").split(File.pathSeparator))
        .extracting(entry -> new File(entry).getName())
        .anyMatch(jar -> jar.startsWith("gravitino-api"))
        .noneMatch(
            jar ->
                jar.matches(
                    ".*(postgresql|mysql|mariadb|jdbc|kafka|hadoop|hive|iceberg|httpclient|httpcore|okhttp).*"));
  }

  @ParameterizedTest
  @CsvSource({
    "mysql, MEDIUMINT UNSIGNED, integer",
    "postgresql, bigserial, long",
    "another, hll, external(hll)"
  })
  void theConvertorResolvesExternalTypesWithoutAProvider(
      String dialect, String name, String resolved) {
    ColumnDefinition column =
        new ColumnDefinition("c", Types.ExternalType.of(name)).withOrigin(dialect, null);

    CatalogTable converted =
        new GravitinoTableSchemaConvertor()
            .convert(TableId.parse("a.b.t"), new TableDefinition("t", List.of(column)));

    assertThat(GravitinoTableSchemaConvertor.toGravitino(converted).columns()[0].dataType())
        .isEqualTo(TypeNames.parse(resolved));
  }
}
