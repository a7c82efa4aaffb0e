package io.seatunnelgravitino.provider;

import io.seatunnelgravitino.runtime.FlatOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A Gravitino catalog's properties, as the library behind it wants them. */
public final class CatalogProperties {
  private CatalogProperties() {}

  /** Those that the catalog hands to its library as they are. */
  public static Map<String, String> bypassed(Map<String, String> properties) {
    return new FlatOptions(properties).under("gravitino.bypass").asMap();
  }

  /** Those that have a new name, under it. */
  public static Map<String, String> renamed(
      Map<String, String> properties, Map<String, String> newNames) {
    Map<String, String> found = new HashMap<>();
    newNames.forEach((name, newName) -> found.put(newName, properties.get(name)));
    found.values().removeIf(Objects::isNull);
    return found;
  }
}
