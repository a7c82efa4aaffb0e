package io.seatunnelgravitino.model;

import java.util.Locale;

/** A dialect names the system that a column comes from, whose native types the column may have. */
public final class Dialects {
  private Dialects() {}

  /** The name of a Gravitino provider in lower case, without the prefix of its family. */
  public static String of(String provider) {
    return provider.toLowerCase(Locale.ROOT).replaceFirst("^(jdbc|lakehouse)-", "");
  }
}
