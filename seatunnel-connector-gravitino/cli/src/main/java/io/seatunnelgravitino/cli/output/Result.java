package io.seatunnelgravitino.cli.output;

import java.util.List;
import java.util.stream.Stream;

/** What a command found. As JSON it is the record's components; these lines are for people. */
public interface Result {
  List<String> lines();

  /** A heading and its items after a blank line, or nothing if there are no items. */
  static List<String> section(String heading, List<String> items) {
    return items.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of("", heading + ":"), items.stream().map(item -> "  - " + item))
            .toList();
  }
}
