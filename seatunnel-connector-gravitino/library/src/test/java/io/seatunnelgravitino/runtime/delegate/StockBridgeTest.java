package io.seatunnelgravitino.runtime.delegate;

import static io.seatunnelgravitino.LocalEngine.shipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import example.connector.Ledger;
import example.connector.Numbers;
import io.seatunnelgravitino.LocalEngine;
import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.runtime.sink.SinkTable;
import io.seatunnelgravitino.runtime.sink.TestSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.factory.Factory;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.common.config.Common;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StockBridgeTest {
  private static final String SECRET = "fetched-on-the-node";

  @TempDir static Path home;

  @BeforeAll
  static void installExampleConnector() throws Exception {
    Path connectors = Files.createDirectory(home.resolve("connectors"));
    Files.writeString(
        connectors.resolve("plugin-mapping.properties"),
        """
        seatunnel.source.Numbers = connector-example
        seatunnel.sink.Ledger = connector-example
        seatunnel.source.Kafka = connector-kafka
        """);
    Files.createFile(connectors.resolve("connector-example-other-1.jar"));
    Path classes = Path.of(Numbers.class.getResource("Numbers.class").toURI()).getParent();
    try (var jar =
            new ZipOutputStream(
                Files.newOutputStream(connectors.resolve("connector-example-1.jar")));
        Stream<Path> files = Files.list(classes)) {
      for (Path file : files.toList()) {
        jar.putNextEntry(new ZipEntry("example/connector/" + file.getFileName()));
        Files.copy(file, jar);
      }
      jar.putNextEntry(new ZipEntry("META-INF/services/" + SeaTunnelSource.class.getName()));
      jar.write(Numbers.class.getName().getBytes(UTF_8));
      jar.putNextEntry(new ZipEntry("META-INF/services/" + Factory.class.getName()));
      jar.write(Ledger.class.getName().getBytes(UTF_8));
    }
    Common.setSeaTunnelHome(home.toString());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void neitherLosesNorRepeatsARowOnRestore(int rowsBefore) throws Exception {
    StockSource source =
        new StockSource(
            Tables.source("n integer"),
            "numbers",
            () -> Map.of("count", 3),
            (type, metrics, output) ->
                row -> output.accept(new SeaTunnelRow(new Object[] {10 * (int) row.getField(0)})));
    var first = new LocalEngine<>(source).read(rowsBefore);
    List<SeaTunnelRow> rows = new ArrayList<>(first.rows);
    rows.addAll(first.restored().restored().readAll());
    assertThat(texts(rows)).containsExactly("s.t:0", "s.t:10", "s.t:20");
  }

  @Test
  void commitsInsideAMultiTableSinkThatIsPlannedBeforeItsTablesExist() throws Exception {
    MultiTableSink sink = TestSink.multiTable(ledger("a"), ledger("b"));
    var committer = shipped(sink.createAggregatedCommitter().orElseThrow());
    committer.init();
    assertThat(committer.restoreCommit(List.of())).isEmpty();
    Path a = Files.createFile(home.resolve("a"));
    Path b = Files.createFile(home.resolve("b"));

    var writer = sink.createWriter(new DefaultSinkWriterContext(0, 1));
    for (String tableId : List.of("db.a", "db.b", "db.a")) {
      SeaTunnelRow row = new SeaTunnelRow(new Object[] {tableId});
      row.setTableId(tableId);
      writer.write(row);
    }
    var prepared = writer.prepareCommit().orElseThrow();
    writer.snapshotState(1);
    var info = shipped(prepared);
    writer.close();
    assertThat(a).isEmptyFile();
    assertThat(committer.commit(List.of(shipped(committer.combine(List.of(info)))))).isEmpty();
    committer.close();

    assertThat(Files.readAllLines(a)).containsExactly("db.a", "db.a");
    assertThat(Files.readAllLines(b)).containsExactly("db.b");
    assertThat(new String(SerializationUtils.serialize(sink), UTF_8)).doesNotContain(SECRET);
    assertThat(new String(SerializationUtils.serialize(committer), UTF_8)).doesNotContain(SECRET);
  }

  @Test
  void saysWhatToPutWhere() {
    assertThatThrownBy(() -> StockConnector.source("kafka"))
        .hasMessageContainingAll(
            "GRAVITINO-12", "org.apache.seatunnel:connector-kafka", home + "/connectors");
    assertThatThrownBy(() -> StockConnector.sink("Leger"))
        .hasMessageContaining("Did you mean Ledger?");
  }

  @Test
  void namesTheConnectorWhoseOptionIsMissing() {
    assertThatThrownBy(() -> ledger("a", Map::of))
        .hasMessageContainingAll("GRAVITINO-01", "options of Ledger", "'file'");
  }

  private static TestSink ledger(String name) {
    String file = home.resolve(name).toString();
    return ledger(name, () -> Map.of("file", file, "password", SECRET));
  }

  private static TestSink ledger(String name, StockOptions options) {
    SinkTable table = Tables.sink(table(name), false);
    return new TestSink(
        table,
        new StockSink(
            "Ledger",
            options,
            new JobContext(),
            Tables.schemaOf(table),
            StockSink.Shape.UNCHANGED));
  }

  private static CatalogTable table(String name) {
    return CatalogTableUtil.getCatalogTable(
        "c",
        "db",
        null,
        name,
        new SeaTunnelRowType(
            new String[] {"n"}, new SeaTunnelDataType<?>[] {BasicType.STRING_TYPE}));
  }

  private static List<String> texts(List<SeaTunnelRow> rows) {
    return rows.stream().map(row -> row.getTableId() + ":" + row.getField(0)).toList();
  }
}
