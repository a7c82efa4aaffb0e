package io.seatunnelgravitino;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
  private static final String ROOT = "io.seatunnelgravitino.";

  /** Each may import only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "error",
          "model",
          "convert",
          "gravitino",
          "plan",
          "runtime",
          "provider",
          "transport",
          "connector");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.seatunnelgravitino");

  @Test
  void eachPackageImportsOnlyThoseBelowIt() {
    var house =
        Architectures.layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (String layer : LAYERS) {
      house = house.layer(layer).definedBy(ROOT + layer + "..");
    }
    house = house.whereLayer(LAYERS.get(0)).mayNotAccessAnyLayer();
    for (int i = 1; i < LAYERS.size(); i++) {
      house =
          house
              .whereLayer(LAYERS.get(i))
              .mayOnlyAccessLayers(LAYERS.subList(0, i).toArray(String[]::new));
    }
    house.check(CLASSES);
  }

  @Test
  void eachPackageSaysWhatBelongsInIt() {
    assertThat(LAYERS)
        .allMatch(
            layer ->
                Stream.of("core", "library")
                    .anyMatch(
                        module ->
                            Files.exists(
                                Path.of(
                                    "..",
                                    module,
                                    "src/main/java/io/seatunnelgravitino",
                                    layer,
                                    "package-info.java"))));
  }

  @Test
  void onlyTheRegistryKnowsAProvider() {
    for (String system : List.of("jdbc.postgresql", "jdbc.mysql", "lake.iceberg", "lake.hive")) {
      String own = ROOT + "provider." + system + "..";
      noClasses()
          .that()
          .resideOutsideOfPackage(own)
          .and()
          .doNotHaveFullyQualifiedName(ROOT + "provider.Providers")
          .should()
          .dependOnClassesThat()
          .resideInAPackage(own)
          .check(CLASSES);
    }
  }

  @Test
  void onlyTheRuntimeImplementsTheEnginesReadersWritersAndCommitters() {
    classes()
        .that()
        .implement(SourceReader.class)
        .or()
        .implement(SourceSplitEnumerator.class)
        .or()
        .implement(SinkWriter.class)
        .or()
        .implement(SinkAggregatedCommitter.class)
        .should()
        .resideInAPackage(ROOT + "runtime..")
        .check(CLASSES);
  }

  @Test
  void plansAreMadeWithoutReachingAnything() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + "plan..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ROOT + "gravitino..", "java.sql..", "java.net..")
        .check(CLASSES);
  }
}
