package io.seatunnelgravitino.cli.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.cli.diff.SchemaDiff;
import io.seatunnelgravitino.cli.format.Format;
import io.seatunnelgravitino.cli.format.Read;
import io.seatunnelgravitino.cli.schema.BadInput;
import io.seatunnelgravitino.cli.schema.SchemaDocument;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.Report;
import io.seatunnelgravitino.model.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.gravitino.rel.expressions.transforms.Transforms;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergFormatTest {
  private static final Schema FIRST =
      new Schema(
          List.of(
              required(1, "id", Types.LongType.get(), "the key"),
              optional(2, "at", Types.TimestampType.withZone())),
          Set.of(1));

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "3"})
  void readsTheCurrentSchemaOfTableMetadata(String version) {
    TableMetadata created =
        TableMetadata.newTableMetadata(
            FIRST,
            PartitionSpec.builderFor(FIRST).day("at").bucket("id", 8).build(),
            SortOrder.unsorted(),
            "file:/warehouse/t",
            Map.of("format-version", version, "comment", "Clicks"));
    List<Types.NestedField> columns = new ArrayList<>(FIRST.columns());
    columns.add(optional(3, "session", Types.UUIDType.get()));
    Read read =
        Read.of(
            Format.ICEBERG,
            TableMetadataParser.toJson(created.updateSchema(new Schema(columns, Set.of(1)))));

    assertThat(read.columns()).containsExactly("id long!", "at timestamp_tz(6)", "session uuid");
    assertThat(read.first().comment()).isEqualTo("the key");
    assertThat(read.table().comment()).isEqualTo("Clicks");
    assertThat(read.table().primaryKey()).containsExactly("id");
    assertThat(read.table().partitioning())
        .containsExactly(Transforms.day("at"), Transforms.bucket(8, new String[] {"id"}));
  }

  @Test
  void icebergReadsWhatIsWritten() {
    TableDefinition table = Read.of(Format.ICEBERG, SchemaParser.toJson(FIRST)).table();
    Report report = new Report();
    Schema back = SchemaParser.fromJson(new String(Format.ICEBERG.write(table, report), UTF_8));

    assertThat(back.sameSchema(FIRST)).isTrue();
    assertThat(report.notes()).singleElement().asString().contains("IDs are made up");
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "ORC"})
  void neverMatchesOnIdsThatWereMadeUp(Format format) {
    SchemaDiff diff = SchemaDiff.between(exported(format, "a INT"), exported(format, "b INT"));
    assertThat(diff.changes())
        .extracting(Object::toString)
        .containsExactly("safe b: added", "breaking a: dropped");
  }

  @Test
  void namesTheColumnThatIsWrong() {
    String variant = SchemaParser.toJson(new Schema(optional(1, "v", Types.VariantType.get())));
    assertThatThrownBy(() -> Read.of(Format.ICEBERG, variant))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContainingAll("column v", "variant");
    assertThatThrownBy(() -> Read.of(Format.ICEBERG, variant.replace("variant", "varint")))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("input, column v", "varint");
  }

  @Test
  void keyThatGravitinoShowsAsAPropertyIsThePrimaryKey() {
    TableDefinition table = Read.of(Format.SPARK_SQL, "a INT, b INT, c INT").table();
    assertThat(IdentifierFields.asPrimaryKey(table).indexList()).isEmpty();
    TableDefinition keyed = table.withProperties(Map.of("identifier-fields", "[c,a]"));
    assertThat(IdentifierFields.asPrimaryKey(keyed).primaryKey()).containsExactly("a", "c");
  }

  private static SchemaDocument exported(Format format, String columns) {
    TableDefinition table = Read.of(Format.SPARK_SQL, columns).table();
    return Read.of(format, format.write(table, new Report())).document();
  }
}
