package io.seatunnelgravitino.benchmark;

import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;

/**
 * What any program does before it reaches a SeaTunnel {@code Catalog}: it makes the options. Prints
 * how many there are.
 */
public final class OptionsProgram {
  private OptionsProgram() {}

  public static void main(String[] arguments) {
    System.out.println(ReadonlyConfig.fromMap(Map.of("uri", arguments[0])).getSourceMap().size());
  }
}
