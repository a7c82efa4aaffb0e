package io.seatunnelgravitino.e2e.production;

import static io.seatunnelgravitino.e2e.security.Secured.ETL;
import static org.assertj.core.api.Assertions.assertThat;

import io.seatunnelgravitino.e2e.Cli;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.security.Certificates;
import io.seatunnelgravitino.e2e.security.Kdc;
import io.seatunnelgravitino.e2e.security.Secured;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AuthenticationIT {
  private final Secured site = Secured.site();
  private final Schema schema =
      Suite.postgresql().newSchema().sql("CREATE TABLE a (id int); INSERT INTO a VALUES (7)");

  static Stream<Named<String>> logins() {
    Secured site = Secured.site();
    String bearer = site.bearer(ETL);
    return Stream.of(
        Named.of("basic", Secured.basic(ETL)),
        Named.of(
            "basic, from a file",
            "auth_type = basic, username = etl, password_file = \"%s\""
                .formatted(Cli.file("password", ETL.password() + "\n"))),
        Named.of("bearer", bearer),
        Named.of("client credentials", site.clientCredentials()),
        Named.of("Kerberos", site.kerberos()),
        Named.of(
            "JKS",
            bearer + ", trust_store = \"%s\"".formatted(site.certificates().file("trust.jks"))),
        Named.of(
            "PKCS12",
            bearer
                + ", trust_store { path = \"%s\", password = \"%s\" }"
                    .formatted(site.certificates().file("trust.pkcs12"), Certificates.PASSWORD)));
  }

  @ParameterizedTest
  @MethodSource("logins")
  void copies(String login) {
    site.copy(login, schema.id("a"), schema.id("b")).assertSucceeded();
    assertThat(schema.rows("SELECT * FROM b")).containsExactly("7");
  }

  static Stream<Arguments> mistakes() {
    Secured site = Secured.site();
    String basic = Secured.basic(ETL);
    return Stream.of(
        Arguments.of("GRAVITINO-17.*does not accept no credentials", "auth_type = simple"),
        Arguments.of(
            "GRAVITINO-17.*does not accept the user etl",
            basic.replace("PLANTED", "PLANTED-wrong")),
        Arguments.of(
            "GRAVITINO-17.*does not accept a bearer token",
            "auth_type = oauth2, token = \"" + site.tokens().issue("etl", -60) + "\""),
        Arguments.of(
            "GRAVITINO-17.*invalid_client",
            site.clientCredentials().replace("username = etl", "username = other")),
        Arguments.of(
            "GRAVITINO-17.*principal nobody@E2E.TEST got no ticket",
            site.kerberos().replace("etl@", "nobody@")),
        Arguments.of(
            "GRAVITINO-01.*variable UNSET is empty", "auth_type = oauth2, token_env = UNSET"),
        Arguments.of("GRAVITINO-05.*must be in trust_store", basic + ", trust_store = \"\""),
        Arguments.of(
            "GRAVITINO-05.*name this host",
            basic + ", uri = \"https://127.0.0.1:" + site.uri().getPort() + "\""),
        Arguments.of(
            "GRAVITINO-01.*needs its password",
            basic + ", trust_store = \"" + site.certificates().file("trust.pkcs12") + "\""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("mistakes")
  void refuses(String message, String login) {
    assertThat(site.copy(login, schema.id("a"), schema.id("b")).assertFailed())
        .containsPattern(message)
        .doesNotContain("PLANTED");
    assertThat(schema.tables()).containsExactly("a");
  }

  @Test
  void theCommandLineLogsInByTheSameVariables() {
    Cli cli =
        new Cli(site.environment())
            .with("GRAVITINO_USERNAME", "etl")
            .with("GRAVITINO_PASSWORD", ETL.password());
    for (Cli loggedIn :
        List.of(
            cli.with("GRAVITINO_AUTH_TYPE", "basic"),
            cli.with("GRAVITINO_AUTH_TYPE", "oauth2")
                .with("GRAVITINO_OAUTH2_SERVER_URI", site.tokens().uri() + "/oauth/token"),
            cli.with("GRAVITINO_AUTH_TYPE", "kerberos")
                .with("GRAVITINO_KERBEROS_PRINCIPAL", "etl@" + Kdc.REALM)
                .with("GRAVITINO_KERBEROS_KEYTAB_FILE_PATH", site.keytab().toString()))) {
      assertThat(loggedIn.run("list", schema.id("*")).assertExit(0).out()).contains(schema.id("a"));
    }
  }
}
