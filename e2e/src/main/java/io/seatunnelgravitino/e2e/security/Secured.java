package io.seatunnelgravitino.e2e.security;

import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.engine.Engine;
import io.seatunnelgravitino.e2e.engine.JobResult;
import io.seatunnelgravitino.e2e.support.AtExit;
import io.seatunnelgravitino.e2e.support.Lazy;
import io.seatunnelgravitino.e2e.support.Names;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A locked-down site: Gravitino, its identity servers, and an engine that logs the connector at
 * DEBUG.
 */
public final class Secured {
  /** Its password is in the engine's variable {@code ETL_PASSWORD}. It may do anything in pg. */
  public static final User ETL = new User("etl");

  private static final Lazy<Secured> SITE = new Lazy<>(Secured::new);

  private final Certificates certificates = new Certificates();
  private final Kdc kdc = AtExit.close(new Kdc());
  private final TokenServer tokens = AtExit.close(new TokenServer(certificates));
  private final Path keytab = kdc.newKeytab(ETL.name());
  private final SecuredServer server;
  private final Lazy<Engine> engine =
      new Lazy<>(() -> AtExit.close(Engine.start(Suite.home(), environment())));

  private Secured() throws Exception {
    Suite.postgresql();
    String home = System.getenv("E2E_GRAVITINO_HOME");
    server =
        home == null
            ? AtExit.close(new GuardedGateway(certificates, kdc, tokens))
            : new RealServer(Path.of(home), certificates, kdc, tokens);
    server.add(ETL);
    for (String privilege : List.of("USE_CATALOG", "USE_SCHEMA", "CREATE_TABLE", "MODIFY_TABLE")) {
      server.grant(ETL, "pg", privilege);
    }
  }

  public static Secured site() {
    return SITE.get();
  }

  /** Says where Gravitino is and whom to trust, but not who the user is. */
  public Map<String, String> environment() {
    return Map.of(
        "GRAVITINO_URI", server.uri().toString(),
        "GRAVITINO_METALAKE", server.metalake(),
        "GRAVITINO_TRUST_STORE", certificates.file("trust.pem").toString(),
        "ETL_PASSWORD", ETL.password(),
        "E2E_CONNECTOR_LOG", "DEBUG",
        "JAVA_TOOL_OPTIONS", kdc.javaOption());
  }

  /** A new member with USE_CATALOG and these grants, each as {@code "PRIVILEGE object"}. */
  public User newUser(String... grants) {
    User user = new User(Names.unique("u"));
    server.add(user);
    server.grant(user, "pg", "USE_CATALOG");
    for (String grant : grants) {
      server.grant(user, grant.split(" ")[1], grant.split(" ")[0]);
    }
    return user;
  }

  public URI uri() {
    return server.uri();
  }

  public Certificates certificates() {
    return certificates;
  }

  public TokenServer tokens() {
    return tokens;
  }

  public Engine engine() {
    return engine.get();
  }

  public Path keytab() {
    return keytab;
  }

  /** The options that log in with a password. */
  public static String basic(User user) {
    return "auth_type = basic, username = %s, password = \"%s\""
        .formatted(user.name(), user.password());
  }

  public String bearer(User user) {
    return "auth_type = oauth2, token = \"%s\"".formatted(tokens.issue(user.name(), 600));
  }

  public String clientCredentials() {
    return "auth_type = oauth2, oauth2_server_uri = \"%s\", oauth2_token_path = \"oauth/token\", oauth2_scope = gravitino, username = etl, password_env = ETL_PASSWORD"
        .formatted(tokens.uri());
  }

  public String kerberos() {
    return "auth_type = kerberos, kerberos_principal = \"etl@%s\", kerberos_keytab_file_path = \"%s\""
        .formatted(Kdc.REALM, keytab);
  }

  public static String copyJob(
      String sourceOptions, String sourceId, String sinkOptions, String sinkId) {
    return Suite.job(
        sourceOptions + ", table = \"" + sourceId + "\"",
        sinkOptions + ", table = \"" + sinkId + "\"");
  }

  /** Copies with the same options in the source and the sink. */
  public JobResult copy(String options, String sourceId, String sinkId) {
    return engine().run(copyJob(options, sourceId, options, sinkId));
  }
}
