package io.seatunnelgravitino;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

  @Test
  void importsRunOneWay() {
    slices().matching("io.seatunnelgravitino.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheMetalakeChoosesAProvider() {
    String[] providers = {
      "..seatunnelgravitino.postgresql..",
      "..seatunnelgravitino.mysql..",
      "..seatunnelgravitino.iceberg..",
      "..seatunnelgravitino.hive.."
    };
    noClasses()
        .that()
        .resideOutsideOfPackage("..metalake..")
        .and()
        .resideOutsideOfPackages(providers)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(providers)
        .check(CLASSES);
  }

  @Test
  void plansAreMadeWithoutReachingAnything() {
    noClasses()
        .that()
        .resideInAPackage("..seatunnelgravitino.plan..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..seatunnelgravitino.client..", "java.sql..", "java.net..")
        .check(CLASSES);
  }

  /** SeaTunnel loads its own packages parent first, and this is not an Apache project. */
  @Test
  void nothingLivesUnderOrgApache() {
    noClasses().should().resideInAPackage("org.apache..").check(CLASSES);
  }
}
