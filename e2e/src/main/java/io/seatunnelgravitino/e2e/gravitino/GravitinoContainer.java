package io.seatunnelgravitino.e2e.gravitino;

import io.seatunnelgravitino.e2e.support.Await;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;

/** The apache/gravitino image under Docker. */
final class GravitinoContainer implements AutoCloseable {
  private final int port = Loopback.freePort();
  private final GenericContainer<?> container =
      new GenericContainer<>("apache/gravitino:" + Build.property("gravitino"));

  GravitinoContainer() {
    // A catalog has one JDBC URL for both Gravitino and the engine, so they share a loopback.
    container.setNetworkMode("host");
    container.addEnv("GRAVITINO_SERVER_WEBSERVER_HOST", Loopback.HOST);
    container.addEnv("GRAVITINO_SERVER_WEBSERVER_HTTP_PORT", String.valueOf(port));
    container.addEnv("GRAVITINO_AUX_SERVICE_NAMES", "");
    container.addEnv("JAVA_TOOL_OPTIONS", "-Dh2.bindAddress=" + Loopback.HOST);
    container.start();
    Await.until("Gravitino's container listens", Duration.ofMinutes(3), this::listens);
  }

  URI uri() {
    return Loopback.uri(port);
  }

  @Override
  public void close() {
    container.stop();
  }

  private boolean listens() {
    try (Socket socket = new Socket(Loopback.HOST, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
