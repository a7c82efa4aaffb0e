package io.seatunnelgravitino.e2e.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks one job's entries out of the log of an engine process. */
final class NodeLog {
  private static final Pattern ENTRY_START = Pattern.compile("(?m)^(?=\\[job \\d*] )");

  private NodeLog() {}

  /** The entries from an offset on, less those that the engine marked as another job's. */
  static String read(Path file, long offset, long job) {
    String text =
        Unchecked.get(
            () -> {
              try (InputStream in = Files.newInputStream(file)) {
                in.skipNBytes(offset);
                return new String(in.readAllBytes(), UTF_8);
              }
            });
    return ENTRY_START
        .splitAsStream(text)
        .filter(entry -> entry.startsWith("[job ] ") || entry.startsWith("[job " + job + "] "))
        .collect(Collectors.joining());
  }
}
