package io.seatunnelgravitino.e2e.engine;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The settings of one engine process, kept in its own folder so that many can share a home. */
record NodeConfig(Path directory, int port, int masterPort, Path checkpoints, int slots) {
  static final int ANY_NUMBER_OF_SLOTS = 0;

  private static final String DYNAMIC_SLOTS = "dynamic-slot: true";
  private static final Map<String, String> FILES =
      Map.of(
          "hazelcast.config", "hazelcast.yaml",
          "hazelcast.client.config", "hazelcast-client.yaml",
          "seatunnel.config", "seatunnel.yaml",
          "log4j2.configurationFile", "log4j2.properties");

  /** Writes the files and returns the JVM options that name them. */
  List<String> write() {
    List<String> options = new ArrayList<>();
    FILES.forEach(
        (property, name) -> {
          String text =
              Build.resource("engine/" + name)
                  .replace("@CLUSTER@", "e2e-" + masterPort)
                  .replace("@PORT@", String.valueOf(port))
                  .replace("@MASTER_PORT@", String.valueOf(masterPort))
                  .replace(DYNAMIC_SLOTS, slotSettings())
                  .replace("@CHECKPOINTS@", checkpoints.toString());
          Path file = Unchecked.get(() -> Files.writeString(directory.resolve(name), text));
          options.add("-D" + property + "=" + file);
        });
    return options;
  }

  private String slotSettings() {
    return slots == ANY_NUMBER_OF_SLOTS
        ? DYNAMIC_SLOTS
        : "dynamic-slot: false\n      slot-num: " + slots;
  }
}
