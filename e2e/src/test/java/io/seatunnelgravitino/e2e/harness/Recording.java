package io.seatunnelgravitino.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.e2e.Schema;
import io.seatunnelgravitino.e2e.standin.Json;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One request to a real Gravitino 1.3.0 and its answer, to be replayed in a fresh schema. */
record Recording(Path file, JsonNode json) {
  private static final Pattern PLACE =
      Pattern.compile("/api/metalakes/[^/]+/catalogs/([^/]+)/schemas/([^/?]+)(.*)");

  static Recording read(Path file) {
    return new Recording(file, Unchecked.get(() -> Json.MAPPER.readTree(file.toFile())));
  }

  boolean isMysql() {
    return place().group(1).startsWith("my");
  }

  String recordedSchema() {
    return place().group(2);
  }

  String method() {
    return json.at("/request/method").asText();
  }

  String path(Schema schema) {
    return path(schema.catalog().name(), schema.name());
  }

  String path(String catalog, String schema) {
    return "/catalogs/" + catalog + "/schemas/" + schema + place().group(3);
  }

  /** The last segment of the path. */
  String table() {
    return place().group(3).replaceAll(".*/|\\?.*", "");
  }

  /** The native DDL that preceded the request, if any. */
  Optional<String> setup() {
    return Optional.of(json.path("setup").asText(""))
        .filter(text -> text.matches("(?s)(CREATE|SET) .*"))
        .map(sql -> sql.replace(recordedSchema() + ".", ""));
  }

  /** The load that followed the request, if one was recorded. */
  Optional<Recording> followingLoad() {
    Path load = file.resolveSibling(file.getFileName().toString().replace(".json", ".load.json"));
    return Optional.of(load).filter(Files::exists).map(Recording::read);
  }

  private Matcher place() {
    Matcher place = PLACE.matcher(json.at("/request/path").asText());
    assertThat(place.matches()).as("%s is a call within a schema", file).isTrue();
    return place;
  }
}
