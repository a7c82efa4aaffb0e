package io.seatunnelgravitino.e2e.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.SeaTunnelHome;
import io.seatunnelgravitino.e2e.security.Certificates;
import io.seatunnelgravitino.e2e.security.Secured;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The installer and a job that uses what most depends on the JDK: TLS, Kerberos and times. */
@Tag("full")
@EnabledIfEnvironmentVariable(named = "E2E_JDKS", matches = ".+")
class JavaVersionsIT {
  static Stream<Arguments> combinations() {
    return Stream.of(System.getenv("E2E_JDKS").split(File.pathSeparator))
        .flatMap(
            jdk ->
                Stream.of(SeaTunnelHome.OLDEST, SeaTunnelHome.NEWEST)
                    .map(engine -> Arguments.of(Path.of(jdk), engine)));
  }

  @ParameterizedTest
  @MethodSource("combinations")
  void installsAndCopies(Path jdk, String engine) {
    Secured site = Secured.site();
    Schema schema =
        Suite.postgresql()
            .newSchema()
            .sql(
                """
                CREATE TABLE a (id int PRIMARY KEY, at timestamptz, local timestamp, amount numeric(30, 10), ratio float8, note text, data bytea, tags text[]);
                INSERT INTO a VALUES (1, '2024-11-03 06:30:00.000001+00', '2024-03-10 02:30:00', 12345678901234567890.0123456789, 2e23, '表😀', '\\x00ff', '{a,NULL}')
                """);
    String sink =
        site.clientCredentials()
            + ", trust_store { path = \"%s\", password = \"%s\" }"
                .formatted(site.certificates().file("trust.pkcs12"), Certificates.PASSWORD);
    SeaTunnelHome.assemble(engine, SeaTunnelHome.DRIVERS)
        .on(jdk)
        .install()
        .runLocal(
            Secured.copyJob(site.kerberos(), schema.id("a"), sink, schema.id("b")),
            site.environment())
        .assertSucceeded();
    assertThat(schema.row("SELECT * FROM b")).isEqualTo(schema.row("SELECT * FROM a"));
  }
}
