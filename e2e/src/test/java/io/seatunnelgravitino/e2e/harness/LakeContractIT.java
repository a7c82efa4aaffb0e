package io.seatunnelgravitino.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gravitino;
import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import io.seatunnelgravitino.e2e.lake.IcebergCatalog;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the stand-in to what Gravitino 1.3.0 answered for Iceberg and Hive catalogs. */
class LakeContractIT {
  private static final Path RECORDINGS = Build.TARGET.resolve("test-classes/recordings/lake");

  @TestFactory
  Stream<DynamicTest> icebergAnswersAsRecorded() throws IOException {
    IcebergCatalog.get();
    return replayAll(IcebergCatalog.NAME);
  }

  @TestFactory
  Stream<DynamicTest> hiveAnswersAsRecorded() throws IOException {
    HiveCatalog.register();
    return replayAll(HiveCatalog.NAME);
  }

  private static Stream<DynamicTest> replayAll(String catalog) throws IOException {
    try (Stream<Path> files = Files.walk(RECORDINGS)) {
      List<String> names =
          files
              .map(file -> RECORDINGS.relativize(file).toString())
              .filter(name -> name.matches(catalog + "-\\w+.[^_.][^.]*\\.json"))
              .sorted()
              .toList();
      assertThat(names).isNotEmpty();
      return names.stream()
          .map(
              name ->
                  DynamicTest.dynamicTest(
                      name, () -> replay(Recording.read(RECORDINGS.resolve(name)), catalog)));
    }
  }

  private static void replay(Recording recording, String catalog) {
    String schema = Names.unique("s");
    String schemas = "/catalogs/" + catalog + "/schemas";
    Suite.gravitino().call("POST", schemas, "{\"name\": \"" + schema + "\"}").ok();
    Path base = recording.file().resolveSibling("_base-table.json");
    if (Files.exists(base)) {
      ObjectNode table = (ObjectNode) Recording.read(base).json().at("/request/body");
      Suite.gravitino()
          .call(
              "POST",
              schemas + "/" + schema + "/tables",
              table.put("name", recording.table()).toString())
          .ok();
    }
    expect(recording, catalog, schema);
    recording.followingLoad().ifPresent(load -> expect(load, catalog, schema));
  }

  private static void expect(Recording recording, String catalog, String schema) {
    String path = recording.path(catalog, schema);
    Gravitino.Answer answer =
        recording.method().equals("GET")
            ? Suite.gravitino().get(path)
            : Suite.gravitino()
                .call(recording.method(), path, recording.json().at("/request/body").toString());
    JsonNode recorded = recording.json().path("response");
    assertThat(answer.status() + " " + essence(answer.body(), schema))
        .as("%s", answer.body().path("message"))
        .isEqualTo(
            recorded.path("status")
                + " "
                + essence(recorded.path("body"), recording.recordedSchema()));
  }

  private static String essence(JsonNode body, String schema) {
    if (body.at("/table/properties") instanceof ObjectNode properties) {
      properties.remove(List.of("location", "transient_lastDdlTime", "numFiles", "totalSize"));
    }
    return ContractIT.essence(body, schema);
  }
}
