package io.seatunnelgravitino.benchmark;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.stream.Collectors;

/** Settings as the text of a job file. */
final class Hocon {
  private Hocon() {}

  static String settings(Map<String, String> values) {
    return values.entrySet().stream()
        .map(entry -> new TextNode(entry.getKey()) + " = " + new TextNode(entry.getValue()))
        .collect(Collectors.joining(", "));
  }
}
