package io.seatunnelgravitino.runtime.delegate;

import static io.seatunnelgravitino.LocalEngine.shipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import example.connector.Ledger;
import example.connector.Numbers;
import io.seatunnelgravitino.LocalEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableSink;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.factory.Factory;
import org.apache.seatunnel.api.table.factory.MultiTableFactoryContext;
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

  @Test
  void readsSeveralTablesAndTagsTheirRows() throws Exception {
    assertThat(texts(new LocalEngine<>(twoTables()).readAll()))
        .containsExactly("db.a:0", "db.a:1", "db.a:2", "db.b:0", "db.b:10");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 4, 5})
  void neitherLosesNorRepeatsARowOnRestore(int rowsBefore) throws Exception {
    var first = new LocalEngine<>(twoTables()).read(rowsBefore);
    List<SeaTunnelRow> rows = new ArrayList<>(first.rows);
    rows.addAll(first.restored().restored().readAll());

    assertThat(texts(rows)).containsExactly("db.a:0", "db.a:1", "db.a:2", "db.b:0", "db.b:10");
  }

  @Test
  @SuppressWarnings("rawtypes")
  void commitsInsideAMultiTableSinkThatIsPlannedBeforeItsTablesExist() throws Exception {
    Map<String, SeaTunnelSink> sinks = Map.of("db.a", ledger("a"), "db.b", ledger("b"));
    MultiTableSink sink =
        new MultiTableSink(
            new MultiTableFactoryContext(ReadonlyConfig.fromMap(Map.of()), null, sinks));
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
    var info = shipped(writer.prepareCommit().orElseThrow());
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
    StockSink sink =
        new StockSink(new StockTable("Ledger", table("a"), Map::of, RowMapper.UNCHANGED));

    assertThatThrownBy(() -> sink.createWriter(new DefaultSinkWriterContext(0, 1)))
        .hasMessageContainingAll("GRAVITINO-01", "options of Ledger", "'file'");
  }

  private static StockSource twoTables() {
    RowMapper tenfold = row -> new SeaTunnelRow(new Object[] {10 * (int) row.getField(0)});
    return new StockSource(
        List.of(
            new StockTable("Numbers", table("a"), () -> Map.of("count", 3), RowMapper.UNCHANGED),
            new StockTable("numbers", table("b"), () -> Map.of("count", 2), tenfold)));
  }

  private static StockSink ledger(String name) {
    String file = home.resolve(name).toString();
    return new StockSink(
        new StockTable(
            "Ledger",
            table(name),
            () -> Map.of("file", file, "password", SECRET),
            RowMapper.UNCHANGED));
  }

  private static CatalogTable table(String name) {
    return CatalogTableUtil.getCatalogTable(
        "c",
        "db",
        null,
        name,
        new SeaTunnelRowType(new String[] {"n"}, new SeaTunnelDataType<?>[] {BasicType.INT_TYPE}));
  }

  private static List<String> texts(List<SeaTunnelRow> rows) {
    return rows.stream().map(row -> row.getTableId() + ":" + row.getField(0)).toList();
  }
}
