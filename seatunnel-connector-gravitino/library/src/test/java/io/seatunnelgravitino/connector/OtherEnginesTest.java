package io.seatunnelgravitino.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.Tables;
import io.seatunnelgravitino.connector.options.GravitinoOptions;
import io.seatunnelgravitino.connector.options.Settings;
import io.seatunnelgravitino.connector.sink.GravitinoSinkFactory;
import io.seatunnelgravitino.connector.source.GravitinoSourceFactory;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.api.table.factory.TableSourceFactoryContext;
import org.apache.seatunnel.core.starter.flink.FlinkStarter;
import org.apache.seatunnel.core.starter.spark.SparkStarter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OtherEnginesTest {
  private static final ReadonlyConfig OPTIONS = ReadonlyConfig.fromMap(Map.of());

  static Stream<Runnable> plugins() {
    return Stream.of(
        () ->
            new GravitinoSourceFactory()
                .createSource(new TableSourceFactoryContext(OPTIONS, null))
                .createSource(),
        () ->
            new GravitinoSinkFactory()
                .createSink(new TableSinkFactoryContext(Tables.table("n integer"), OPTIONS, null))
                .createSink());
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void flinkAndSparkAreRefusedBeforeAnythingIsRead(Runnable plugin) {
    assertThatThrownBy(() -> FlinkStarter.build(plugin))
        .hasMessageContainingAll("GRAVITINO-13", "Flink", "export --format seatunnel");
    assertThatThrownBy(() -> SparkStarter.build(plugin))
        .hasMessageContainingAll("GRAVITINO-13", "Spark", "export --format seatunnel");
  }

  static Stream<Function<String, Map<String, Object>>> spellingsOfThePolicy() {
    return Stream.of(
        policy ->
            Map.of(
                "multi_table.failure_policy",
                policy,
                "seatunnel.multi_table.initial_failed_tables",
                List.of()),
        policy -> Map.of("multi_table", Map.of("failure_policy", policy)));
  }

  @ParameterizedTest
  @MethodSource("spellingsOfThePolicy")
  void theFailurePolicyOfSeaTunnel3PassesUnlessItDropsTables(
      Function<String, Map<String, Object>> block) {
    Settings usual = new Settings(block.apply("FAIL_FAST"));
    Settings dropping = new Settings(block.apply("CONTINUE_OTHER_TABLES"));

    assertThat(usual.only(GravitinoOptions.OF_SOURCE, "source")).isSameAs(usual);
    assertThatThrownBy(() -> dropping.only(GravitinoOptions.OF_SOURCE, "source"))
        .hasMessageContainingAll(
            "GRAVITINO-01",
            "multi_table.failure_policy = CONTINUE_OTHER_TABLES",
            "Remove it from env");
  }
}
