package io.seatunnelgravitino.provider.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import io.seatunnelgravitino.provider.jdbc.postgresql.PostgresDialect;
import io.seatunnelgravitino.runtime.checkpoint.Checkpoints;
import io.seatunnelgravitino.runtime.sink.IncomingSchema;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.common.constants.JobMode;
import org.junit.jupiter.api.Test;

/**
 * State as each released format wrote it. These files never change; later releases must read them.
 */
class CheckpointSamplesTest {
  private static byte[] sample(String name) throws IOException {
    return Files.readAllBytes(Path.of("src/test/resources/checkpoints/format-1", name + ".json"));
  }

  @Test
  void readsASplit() throws IOException {
    JdbcSplit split = JdbcSplit.SERIALIZER.deserialize(sample("jdbc-split"));

    assertThat(split.table).isEqualTo("pg.shop.orders");
    assertThat(split.range).isEqualTo("\"id\" > '10000'");
    assertThat(Json.parse(JdbcSplit.SERIALIZER.serialize(split)))
        .isEqualTo(Json.parse(sample("jdbc-split")));
  }

  @Test
  void readsASplitThatIsNotYetCut() throws IOException {
    JdbcSplit rest = JdbcSplit.SERIALIZER.deserialize(sample("jdbc-split-uncut"));

    assertThat(rest.isCut()).isFalse();
    assertThat(rest.cutAt("\"id\"", "'30000'"))
        .extracting(split -> split.range)
        .containsExactly("\"id\" > '10000' AND \"id\" <= '30000'", "\"id\" > '30000'");
    assertThat(Json.parse(JdbcSplit.SERIALIZER.serialize(rest)))
        .isEqualTo(Json.parse(sample("jdbc-split-uncut")));
  }

  @Test
  void readsTheEnumerator() throws IOException {
    var engine =
        (SourceSplitEnumerator.Context<?>)
            java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SourceSplitEnumerator.Context.class},
                (p, m, a) -> null);
    @SuppressWarnings("unchecked")
    var enumerator =
        new JdbcSource(new PostgresDialect(), List.of())
            .restoreEnumerator(
                (SourceSplitEnumerator.Context<JdbcSplit>) engine, sample("jdbc-enumerator"));

    assertThat(enumerator.currentUnassignedSplitSize()).isEqualTo(1);
    assertThat(Json.parse(((JdbcEnumerator) enumerator).snapshotState(1)))
        .isEqualTo(Json.parse(sample("jdbc-enumerator")));
  }

  @Test
  void readsTheShapeThatAWriterHadReached() throws IOException {
    CatalogTable submitted =
        CatalogTable.of(
            TableIdentifier.of("MySQL", "shop", "orders"),
            TableSchema.builder()
                .column(PhysicalColumn.of("id", BasicType.INT_TYPE, 0L, false, null, null))
                .build(),
            Map.of(),
            List.of(),
            null);
    SinkTable table =
        new SinkTable(
            TableId.parse("pg.shop.orders"),
            new Settings(Map.of("uri", "http://127.0.0.1:1", "metalake", "m")),
            submitted);
    table.setJobMode(JobMode.STREAMING);
    IncomingSchema schema = new IncomingSchema(table);
    JsonNode rows = Checkpoints.read(sample("jdbc-writer")).path("rows");

    schema.restore(rows);

    assertThat(schema.current()).hasToString("orders[id INT, doc JSON]");
    assertThat(schema.current().primaryKey()).containsExactly("id");
    assertThat(schema.state()).isEqualTo(rows);
  }

  @Test
  void refusesALaterFormat() {
    assertThatThrownBy(() -> Checkpoints.read("{\"format\":2}".getBytes(UTF_8)))
        .hasMessageContainingAll("GRAVITINO-15", "format 2");
  }
}
