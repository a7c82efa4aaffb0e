package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import java.util.Map;

/** A Gravitino fileset. */
public final class FilesetInfo {
  private final TableId id;
  private final String location;
  private final Map<String, String> properties;

  /** Of several locations, the default one counts, which {@code storageLocation} need not be. */
  FilesetInfo(TableId id, JsonNode fileset) {
    this.id = id;
    this.properties = Json.strings(fileset.path("properties"));
    String name = properties.getOrDefault("default-location-name", "");
    this.location =
        fileset
            .path("storageLocations")
            .path(name)
            .asText(fileset.path("storageLocation").asText());
  }

  public TableId id() {
    return id;
  }

  public String location() {
    return location;
  }

  public Map<String, String> properties() {
    return properties;
  }
}
