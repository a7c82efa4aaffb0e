package io.seatunnelgravitino.e2e.upgrade;

import static io.seatunnelgravitino.e2e.engine.SeaTunnelHome.DRIVERS;
import static io.seatunnelgravitino.e2e.engine.SeaTunnelHome.OLDEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.lake.HiveCatalog;
import io.seatunnelgravitino.e2e.matrix.HivePlace;
import io.seatunnelgravitino.e2e.matrix.IcebergPlace;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.upgrade.Scenario.Remainder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Savepoints that the {@link ReleasedJar} took in mid-read, restored by the packaged jar. */
@Tag("full")
class UpgradeIT {
  @TestFactory
  Stream<DynamicTest> restoresEveryRowOnce() {
    Map<String, Scenario> scenarios = new LinkedHashMap<>();
    scenarios.put("a direct copy between databases", Scenarios::directCopy);
    scenarios.put("a database copy at parallelism 2", Scenarios::parallelDatabaseCopy);
    scenarios.put("CSV files into JSON files", Scenarios::csvIntoJson);
    scenarios.put("Parquet files into Parquet files", Scenarios::parquetIntoParquet);
    scenarios.put("a topic into a topic", Scenarios::topicIntoTopic);
    scenarios.put(
        "Iceberg into Iceberg",
        engine -> Scenarios.lakeCopy(engine, IcebergPlace.missing(), IcebergPlace.missing()));
    scenarios.put("a stock source into a stock sink", Scenarios::stockJdbc);
    scenarios.put("change capture after an added column", Scenarios::changeCapture);
    return acrossAnUpgrade(SeaTunnelHome.assemble(OLDEST, DRIVERS), scenarios);
  }

  /** Hive's jars bring old copies of common libraries, so they have a home of their own. */
  @TestFactory
  Stream<DynamicTest> restoresEveryRowOfHiveOnce() {
    Scenario copy = engine -> Scenarios.lakeCopy(engine, HivePlace.missing(), HivePlace.missing());
    return acrossAnUpgrade(
        SeaTunnelHome.assemble(OLDEST, DRIVERS, HiveCatalog.NAME), Map.of("Hive into Hive", copy));
  }

  /** All scenarios share two engine processes: one before the upgrade, and one after. */
  private static Stream<DynamicTest> acrossAnUpgrade(
      SeaTunnelHome home, Map<String, Scenario> scenarios) {
    home.install(ReleasedJar.get());
    Map<String, Remainder> stopped = new LinkedHashMap<>();
    Engine released = Engine.start(home, Suite.gravitino().environment());
    try (released) {
      scenarios.forEach((name, scenario) -> stopped.put(name, stop(scenario, released)));
    }

    home.install();
    assertThat(home.path().resolve("connectors").resolve(Build.pluginJar().getFileName()))
        .hasSameBinaryContentAs(Build.pluginJar());
    Engine current = released.startSuccessor();
    return stopped.entrySet().stream()
        .map(job -> dynamicTest(job.getKey(), () -> job.getValue().finishOn(current)))
        .onClose(current::close);
  }

  /** A scenario that fails or is skipped here does so in its own test, and the others go on. */
  private static Remainder stop(Scenario scenario, Engine released) {
    try {
      return scenario.stopOn(released);
    } catch (RuntimeException | AssertionError e) {
      return current -> {
        throw e;
      };
    }
  }
}
