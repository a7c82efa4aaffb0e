package io.seatunnelgravitino.benchmark;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Select lists over a row number {@code i}. */
final class Columns {
  private static final List<String> KINDS =
      List.of(
          "((i * # + 17) % 1000003)::int",
          "('Zürich \"' || i * # || '\", Genève')::varchar(60)",
          "i::float8 / (# + 2)",
          "date '1999-12-31' + (i * # % 9000)::int",
          "nullif((i + #) % 3, 2) = 0");

  private Columns() {}

  /** Integers, text, doubles, dates and nullable booleans in turn, named c1, c2 and so on. */
  static String mixed(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> KINDS.get(n % KINDS.size()).replace("#", String.valueOf(n)) + " AS c" + n)
        .collect(Collectors.joining(", "));
  }
}
