package io.seatunnelgravitino.e2e.database;

import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The installed PgBouncer, in transaction mode in front of one database. */
public final class PgBouncer implements AutoCloseable {
  private final Postgresql database;
  private final int port = Loopback.freePort();
  private final Path directory = Build.newDirectory("pgbouncer");
  private final Process process;

  public static Optional<Path> executable() {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
        .map(folder -> Path.of(folder, "pgbouncer"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  public PgBouncer(Postgresql database, int serverConnections) throws IOException {
    this.database = database;
    Login login = database.login();
    Path users =
        Files.writeString(
            directory.resolve("users"),
            "\"%s\" \"%s\"\n".formatted(login.user(), login.password()));
    Path config =
        Files.writeString(
            directory.resolve("pgbouncer.ini"),
            """
        [databases]
        * = host=%s port=%d
        [pgbouncer]
        listen_addr = %s
        listen_port = %d
        unix_socket_dir =
        auth_type = md5
        auth_file = %s
        pool_mode = transaction
        default_pool_size = %d
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        %s
        """
                .formatted(
                    login.host(),
                    login.port(),
                    Loopback.HOST,
                    port,
                    users,
                    serverConnections,
                    // It refuses to run as root.
                    System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    process =
        new ProcessBuilder(executable().orElseThrow().toString(), config.toString())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    Await.until("PgBouncer listens", Duration.ofSeconds(20), this::listens);
  }

  private boolean listens() {
    try (Socket socket = new Socket(Loopback.HOST, port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  public String url() {
    return "jdbc:postgresql://%s:%d/%s".formatted(Loopback.HOST, port, database.name());
  }

  /** A client that, as this mode demands, names no statement. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        url() + "?prepareThreshold=0", database.login().user(), database.login().password());
  }

  public long logins() {
    return Unchecked.get(() -> Files.readAllLines(directory.resolve("log"))).stream()
        .filter(line -> line.contains("login attempt"))
        .count();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
