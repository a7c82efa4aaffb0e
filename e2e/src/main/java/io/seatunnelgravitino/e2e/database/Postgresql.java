package io.seatunnelgravitino.e2e.database;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database of its own on a PostgreSQL server: an embedded one, or the one at E2E_POSTGRESQL. */
public final class Postgresql implements Database {
  private static final String UTF8 = "ENCODING 'UTF8'";

  private final Login login;
  private final String database = Names.unique("e2e");
  private final EmbeddedPostgres.@Nullable Builder launcher;
  private @Nullable EmbeddedPostgres server;

  private Postgresql(
      Login login,
      String encoding,
      EmbeddedPostgres.@Nullable Builder launcher,
      @Nullable EmbeddedPostgres server) {
    this.login = login;
    this.launcher = launcher;
    this.server = server;
    administer("CREATE DATABASE " + database + " " + encoding + " TEMPLATE template0");
  }

  public static Postgresql start() {
    return Login.fromEnvironment("E2E_POSTGRESQL")
        .map(Postgresql::on)
        .orElseGet(Postgresql::embedded);
  }

  private static Postgresql on(Login login) {
    return new Postgresql(login, UTF8, null, null);
  }

  /** A server that the caller has to itself, and so may {@link #restart}. */
  public static Postgresql embedded() {
    Login login = new Login(Loopback.HOST, Loopback.freePort(), "postgres", Names.unique("pw"));
    Path directory = Build.newDirectory("postgresql");
    Path data = directory.resolve("data");
    ProcessBuilder.Redirect log =
        ProcessBuilder.Redirect.appendTo(directory.resolve("server.log").toFile());
    EmbeddedPostgres.Builder launcher =
        EmbeddedPostgres.builder()
            .setPort(login.port())
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setRegisterShutdownHook(false)
            .setPGStartupWait(Duration.ofMinutes(1))
            .setOutputRedirector(log)
            .setErrorRedirector(log)
            .setLocaleConfig("locale", "C")
            .setConnectConfig("password", login.password())
            .setServerConfig("listen_addresses", Loopback.HOST)
            // SCRAM would add its key stretching to each of thousands of short sessions.
            .setServerConfig("password_encryption", "md5");
    return Unchecked.get(
        () -> {
          Postgresql started = new Postgresql(login, UTF8, launcher, launcher.start());
          started.administer("ALTER ROLE postgres PASSWORD '" + login.password() + "'");
          Files.writeString(data.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 md5\n");
          started.administer("SELECT pg_reload_conf()");
          return started;
        });
  }

  /** Another empty database on the same server. The caller closes it. */
  public Postgresql newDatabase() {
    return on(login);
  }

  /** As {@link #newDatabase}, with text that is any bytes. */
  public Postgresql newDatabaseWithoutEncoding() {
    return new Postgresql(login, "ENCODING 'SQL_ASCII' LC_COLLATE 'C' LC_CTYPE 'C'", null, null);
  }

  public void terminateConnectionsOfJobs() {
    execute(
        "public",
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'seatunnel-gravitino'");
  }

  public String name() {
    return database;
  }

  /** Stops the server, which cuts every session, and starts it again on the same data and port. */
  public synchronized void restart() {
    if (launcher == null || server == null) {
      throw new IllegalStateException("Only a server from Postgresql.embedded() can be restarted");
    }
    Unchecked.run(server::close);
    server = Unchecked.get(launcher::start);
  }

  public Login login() {
    return login;
  }

  @Override
  public String provider() {
    return "jdbc-postgresql";
  }

  @Override
  public Map<String, String> catalogProperties() {
    return Map.of(
        "jdbc-url", url(database),
        "jdbc-database", database,
        "jdbc-driver", "org.postgresql.Driver",
        "jdbc-user", login.user(),
        "jdbc-password", login.password());
  }

  @Override
  public Connection connect(String schema) throws SQLException {
    Connection connection = open(database);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'; SET search_path = " + quote(schema));
    }
    return connection;
  }

  @Override
  public @Nullable String text(ResultSet result, int column) throws SQLException {
    return result.getString(column);
  }

  @Override
  public String newSchemaName() {
    return Names.unique("s");
  }

  @Override
  public void createSchema(String name) {
    execute("public", "CREATE SCHEMA " + quote(name));
  }

  @Override
  public String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Override
  public List<String> tables(String schema) {
    return column(
        schema,
        """
        SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT relispartition
        ORDER BY 1
        """);
  }

  @Override
  public synchronized void close() {
    if (server == null) {
      administer("DROP DATABASE IF EXISTS " + database + " WITH (FORCE)");
    } else {
      Unchecked.run(server::close);
    }
  }

  private String url(String name) {
    return "jdbc:postgresql://%s:%d/%s".formatted(login.host(), login.port(), name);
  }

  private Connection open(String name) throws SQLException {
    return DriverManager.getConnection(url(name), login.user(), login.password());
  }

  private void administer(String sql) {
    Unchecked.run(
        () -> {
          try (Connection connection = open("postgres");
              Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
        });
  }
}
