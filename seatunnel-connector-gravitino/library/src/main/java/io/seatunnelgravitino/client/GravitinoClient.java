package io.seatunnelgravitino.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.PercentEscaper;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.json.Json;
import io.seatunnelgravitino.json.TableJson;
import io.seatunnelgravitino.model.TableDefinition;
import io.seatunnelgravitino.model.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.TableChange;

/** The calls that we make to one metalake. Thread-safe; failures are {@link ConnectorException}. */
public final class GravitinoClient implements AutoCloseable {
  private static final PercentEscaper SEGMENT = new PercentEscaper("-_.", false);
  private static final String MASKED = "******";

  private final ServerConfig server;
  private final HttpTransport transport;
  private final Set<String> schemasFound = ConcurrentHashMap.newKeySet();

  public GravitinoClient(ServerConfig server) {
    this.server = server;
    this.transport = new HttpTransport(server);
  }

  public ServerConfig server() {
    return server;
  }

  private String path(String... segments) {
    StringBuilder path = new StringBuilder("/metalakes/").append(segment(server.metalake()));
    for (String name : segments) {
      path.append('/').append(segment(name));
    }
    return path.toString();
  }

  private static String segment(String name) {
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      throw new ConnectorException(
          ErrorCode.BAD_OPTION, "'" + name + "' cannot be a name in Gravitino.");
    }
    return SEGMENT.escape(name);
  }

  private String path(TableId id, String kind) {
    return path("catalogs", id.catalog(), "schemas", id.schema(), kind, id.name());
  }

  private Answer get(String path) {
    return transport.send("GET", path, null);
  }

  /**
   * Sends a request about tables, but only into a schema that is there. Each one into a missing
   * MySQL schema costs Gravitino 1.3.0 a pooled connection for good, and ten stop the whole
   * catalog.
   */
  private Answer inSchema(String catalog, String schema, Supplier<Answer> request) {
    String path = path("catalogs", catalog, "schemas", schema);
    if (!schemasFound.contains(path)) {
      Answer answer = get(path);
      if (answer.code() == ErrorCode.NOT_FOUND) {
        return answer;
      }
      schemasFound.add(path);
    }
    return request.get();
  }

  private static List<String> names(Answer answer, Object subject) {
    return Json.map(answer.orThrow(subject).path("identifiers"), id -> id.path("name").asText());
  }

  public List<String> listCatalogs() {
    return names(get(path("catalogs")), server);
  }

  public CatalogInfo loadCatalog(String name) {
    Answer answer = get(path("catalogs", name));
    if (answer.code() == ErrorCode.NOT_FOUND) {
      // A missing metalake is reported as a missing catalog; listing tells them apart.
      String hint = Suggestions.didYouMean(name, listCatalogs());
      throw new ConnectorException(
          ErrorCode.NOT_FOUND, "there is no catalog " + name + " in " + server + "." + hint);
    }
    JsonNode catalog = answer.orThrow("catalog " + name).path("catalog");
    return new CatalogInfo(
        name,
        catalog.path("type").asText().toLowerCase(Locale.ROOT),
        catalog.path("provider").asText(),
        Json.strings(catalog.path("properties")));
  }

  /**
   * The catalog's properties with its secrets, such as {@code jdbc-user} and {@code jdbc-password}:
   * properties up to Gravitino 1.2, vended credentials from 1.3.
   */
  public Map<String, String> propertiesWithSecrets(CatalogInfo catalog) {
    Map<String, String> all = new HashMap<>(catalog.properties());
    all.values().removeIf(MASKED::equals);
    if (!all.containsKey("jdbc-password")) {
      Answer answer = get(path("objects", "catalog", catalog.name(), "credentials"));
      if (answer.status() != 404) {
        answer
            .orThrow("the credentials of " + catalog)
            .path("credentials")
            .forEach(credential -> all.putAll(Json.strings(credential.path("credentialInfo"))));
      }
    }
    return all;
  }

  public List<String> listSchemas(String catalog) {
    return names(get(path("catalogs", catalog, "schemas")), "catalog " + catalog);
  }

  public boolean schemaExists(String catalog, String schema) {
    Answer answer = get(path("catalogs", catalog, "schemas", schema));
    if (answer.code() == ErrorCode.NOT_FOUND) {
      return false;
    }
    return answer.orThrow(catalog + "." + schema).has("schema");
  }

  public void createSchema(String catalog, String schema) {
    transport
        .send("POST", path("catalogs", catalog, "schemas"), Json.object().put("name", schema))
        .orThrow(catalog + "." + schema);
  }

  /** Drops an empty schema. Returns whether there was one. */
  public boolean dropSchema(String catalog, String schema) {
    String path = path("catalogs", catalog, "schemas", schema);
    schemasFound.remove(path);
    return dropped(transport.send("DELETE", path, null), catalog + "." + schema);
  }

  private static boolean dropped(Answer answer, Object subject) {
    return answer.code() != ErrorCode.NOT_FOUND
        && answer.orThrow(subject).path("dropped").asBoolean();
  }

  public List<String> listTables(String catalog, String schema) {
    String path = path("catalogs", catalog, "schemas", schema, "tables");
    return names(inSchema(catalog, schema, () -> get(path)), catalog + "." + schema);
  }

  private Answer load(TableId id, Access access) {
    String path = path(id, "tables") + (access == Access.WRITE ? "?privileges=MODIFY_TABLE" : "");
    return inSchema(id.catalog(), id.schema(), () -> get(path));
  }

  /** Empty where the table or its schema is missing. With authorization on, that may be a 403. */
  public Optional<TableDefinition> loadTable(TableId id, Access access) {
    return table(id, load(id, access));
  }

  private static Optional<TableDefinition> table(TableId id, Answer answer) {
    return answer.code() == ErrorCode.NOT_FOUND
        ? Optional.empty()
        : Optional.of(TableJson.read(answer.orThrow(id).path("table")));
  }

  /**
   * Whether the table is there and the user may use it, even if Gravitino then fails to describe
   * it. A refusal is thrown.
   */
  public boolean admits(TableId id, Access access) {
    Answer answer = load(id, access);
    return answer.failedWhileDescribing() || table(id, answer).isPresent();
  }

  /** As {@link #admits}, with a refusal for a no: with authorization on, it may mean "missing". */
  public boolean admitsIfAllowed(TableId id, Access access) {
    Answer answer = load(id, access);
    return answer.status() != 403
        && (answer.failedWhileDescribing() || table(id, answer).isPresent());
  }

  public void createTable(TableId id, Table table) {
    String path = path("catalogs", id.catalog(), "schemas", id.schema(), "tables");
    inSchema(id.catalog(), id.schema(), () -> transport.send("POST", path, TableJson.write(table)))
        .orThrow(id);
  }

  public void alterTable(TableId id, List<TableChange> changes) {
    ObjectNode body = Json.object();
    ArrayNode updates = body.putArray("updates");
    changes.forEach(change -> updates.add(TableJson.write(change)));
    transport.send("PUT", path(id, "tables"), body).orThrow(id);
  }

  /** Returns whether there was such a table. */
  public boolean dropTable(TableId id) {
    return dropTable(id, false);
  }

  /** With {@code purge}, also for a provider that otherwise leaves the table's files behind. */
  public boolean dropTable(TableId id, boolean purge) {
    return dropped(
        inSchema(
            id.catalog(),
            id.schema(),
            () ->
                transport.send("DELETE", path(id, "tables") + (purge ? "?purge=true" : ""), null)),
        id);
  }

  /** Returns the topic's catalog, once Gravitino has let the user load the topic. */
  public CatalogInfo requireTopic(TableId id) {
    CatalogInfo catalog = loadCatalog(id.catalog());
    loadOrSuggest(id, "topic");
    return catalog;
  }

  public FilesetInfo loadFileset(TableId id) {
    return new FilesetInfo(id, loadOrSuggest(id, "fileset"));
  }

  private JsonNode loadOrSuggest(TableId id, String kind) {
    Answer answer = get(path(id, kind + "s"));
    if (answer.code() == ErrorCode.NOT_FOUND) {
      List<String> known =
          names(get(path("catalogs", id.catalog(), "schemas", id.schema(), kind + "s")), id);
      throw new ConnectorException(
          ErrorCode.NOT_FOUND,
          "there is no " + kind + " " + id + "." + Suggestions.didYouMean(id.name(), known));
    }
    return answer.orThrow(id).path(kind);
  }

  @Override
  public void close() {
    transport.close();
  }
}
