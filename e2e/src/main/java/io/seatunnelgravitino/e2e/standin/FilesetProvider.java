package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A fileset catalog on the local disk. A fileset with no location of its own gets one below the
 * catalog's.
 */
final class FilesetProvider implements Provider {
  private static final String UNNAMED_LOCATION = "unknown";

  private final String root;
  private final Map<String, Map<String, ObjectNode>> schemas = new ConcurrentHashMap<>();

  FilesetProvider(Map<String, String> properties) {
    root = properties.getOrDefault("location", "");
  }

  @Override
  public String objectKind() {
    return "fileset";
  }

  @Override
  public List<String> listSchemas() {
    return List.copyOf(schemas.keySet());
  }

  @Override
  public ObjectNode loadSchema(String schema) {
    filesets(schema);
    return Json.object().put("name", schema);
  }

  @Override
  public void createSchema(ObjectNode request) {
    String name = request.path("name").asText();
    if (schemas.putIfAbsent(name, new ConcurrentHashMap<>()) != null) {
      throw Rejection.exists("Schema", "Schema " + name + " already exists");
    }
  }

  @Override
  public boolean dropSchema(String schema, boolean cascade) {
    return schemas.remove(schema) != null;
  }

  @Override
  public List<String> list(String schema) {
    return List.copyOf(filesets(schema).keySet());
  }

  @Override
  public ObjectNode load(String schema, String name) {
    ObjectNode fileset = schemas.getOrDefault(schema, Map.of()).get(name);
    if (fileset == null) {
      throw Rejection.missing("Fileset", "Fileset " + name + " does not exist");
    }
    return fileset;
  }

  @Override
  public void create(String schema, ObjectNode request) throws IOException {
    String name = request.path("name").asText();
    Map<String, String> locations = Json.strings(request.path("storageLocations"));
    locations.put(
        UNNAMED_LOCATION, request.path("storageLocation").asText(root + "/" + schema + "/" + name));
    ObjectNode stored = request.putObject("storageLocations");
    for (Map.Entry<String, String> location : locations.entrySet()) {
      String path = location.getValue().replaceFirst("^file:/+", "/");
      Files.createDirectories(Path.of(path));
      stored.put(location.getKey(), "file:" + path);
    }
    request.set("storageLocation", stored.get(UNNAMED_LOCATION));
    request
        .withObjectProperty("properties")
        .putIfAbsent("default-location-name", Json.text(UNNAMED_LOCATION));
    if (filesets(schema).putIfAbsent(name, request) != null) {
      throw Rejection.exists("Fileset", "Fileset " + name + " already exists");
    }
  }

  @Override
  public ObjectNode alter(String schema, String name, JsonNode updates) {
    throw Rejection.unsupported("The stand-in does not alter filesets");
  }

  @Override
  public boolean drop(String schema, String name, boolean purge) {
    return filesets(schema).remove(name) != null;
  }

  private Map<String, ObjectNode> filesets(String schema) {
    Map<String, ObjectNode> filesets = schemas.get(schema);
    if (filesets == null) {
      throw Rejection.missing("Schema", "Schema " + schema + " does not exist");
    }
    return filesets;
  }
}
