package io.seatunnelgravitino.e2e.standin;

import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The id that Gravitino hides in the comment of each table and schema that it creates. */
final class Marker {
  private static final Pattern MARKER =
      Pattern.compile(" ?\\(From Gravitino, DO NOT EDIT: gravitino\\.v1\\.uid\\d+\\)");

  private Marker() {}

  static String add(String comment) {
    return "%s(From Gravitino, DO NOT EDIT: gravitino.v1.uid%d)"
        .formatted(
            comment.isBlank() ? "" : comment + " ",
            ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
  }

  static String remove(String comment) {
    return MARKER.matcher(comment).replaceAll("");
  }
}
