package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.PercentEscaper;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.error.Suggestions;
import io.seatunnelgravitino.model.Json;
import io.seatunnelgravitino.model.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.gravitino.rel.Table;
import org.apache.gravitino.rel.TableChange;
import org.jspecify.annotations.Nullable;

/** The calls that we make to one metalake. Thread-safe; failures are {@link ConnectorException}. */
public final class GravitinoClient implements AutoCloseable {
  private static final PercentEscaper SEGMENT = new PercentEscaper("-_.", false);
  private static final String MASKED = "******";

  private final ServerConfig server;
  private final RestClient calls;
  private final Set<String> schemasFound = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Boolean ignoresPrivileges;

  public GravitinoClient(ServerConfig server) {
    this.server = server;
    this.calls = new RestClient(server);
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

  private Response get(String path) {
    return calls.read(() -> calls.once("GET", path, null));
  }

  /**
   * One attempt at a request about tables, but only into a schema that is there. Each one into a
   * missing MySQL schema costs Gravitino 1.3.0 a pooled connection for good, and ten stop the whole
   * catalog.
   */
  private Supplier<Response> inSchema(
      String catalog, String schema, String method, String path, @Nullable JsonNode body) {
    String schemaPath = path("catalogs", catalog, "schemas", schema);
    return () -> {
      if (!schemasFound.contains(schemaPath)) {
        Response check = calls.once("GET", schemaPath, null);
        if (!check.isOk() && !check.failedInCatalog("LOAD")) {
          return check;
        }
        schemasFound.add(schemaPath);
      }
      Response answer = calls.once(method, path, body);
      // The schema may have gone since, and a lost answer would hide that.
      if (answer.isTransient()
          || answer.body().path("type").asText().equals("NoSuchSchemaException")) {
        schemasFound.remove(schemaPath);
      }
      return answer;
    };
  }

  private Supplier<Response> onTable(
      TableId id, String method, String query, @Nullable JsonNode body) {
    return inSchema(id.catalog(), id.schema(), method, path(id, "tables") + query, body);
  }

  private static List<String> names(Response answer, Object subject) {
    return Json.map(answer.member("identifiers", subject), id -> id.path("name").asText());
  }

  public List<String> listCatalogs() {
    Response answer = get(path("catalogs"));
    if (answer.isMissingOrHidden()) {
      List<String> known =
          Json.map(get("/metalakes").body().path("metalakes"), each -> each.path("name").asText());
      String hint =
          known.contains(server.metalake()) ? "" : Suggestions.didYouMean(server.metalake(), known);
      throw answer.code() == ErrorCode.NOT_FOUND
          ? new ConnectorException(ErrorCode.NOT_FOUND, "there is no " + server + "." + hint)
          : answer.error(server, hint);
    }
    return names(answer, server);
  }

  public CatalogInfo loadCatalog(String name) {
    Response answer = get(path("catalogs", name));
    if (answer.isMissingOrHidden()) {
      // A missing metalake is reported as a missing catalog; listing tells them apart.
      String hint = Suggestions.didYouMean(name, listCatalogs());
      throw answer.code() == ErrorCode.NOT_FOUND
          ? new ConnectorException(
              ErrorCode.NOT_FOUND, "there is no catalog " + name + " in " + server + "." + hint)
          : answer.error("catalog " + name, hint);
    }
    JsonNode catalog = answer.member("catalog", "catalog " + name);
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
      Response answer = get(path("objects", "catalog", catalog.name(), "credentials"));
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
    Response answer = get(path("catalogs", catalog, "schemas", schema));
    if (answer.code() == ErrorCode.NOT_FOUND) {
      return false;
    }
    return answer.orThrow(catalog + "." + schema).has("schema");
  }

  public void createSchema(String catalog, String schema) {
    JsonNode body = Json.object().put("name", schema);
    create(
        catalog + "." + schema,
        () -> calls.once("POST", path("catalogs", catalog, "schemas"), body),
        () -> showsSchema(catalog, schema),
        () -> get(path("catalogs", catalog, "schemas", schema)));
  }

  private void create(
      Object subject,
      Supplier<Response> attempt,
      BooleanSupplier isThere,
      Supplier<Response> load) {
    try {
      calls.write(subject, attempt, isThere);
    } catch (ConnectorException e) {
      if (e.code() == ErrorCode.ALREADY_EXISTS) {
        // Another job of this user may have won, and Gravitino names the owner a moment later.
        new Retries(server).run(load, answer -> answer.code() == ErrorCode.ACCESS_DENIED);
      }
      throw e;
    }
  }

  private boolean showsSchema(String catalog, String schema) {
    Response answer = get(path("catalogs", catalog, "schemas", schema));
    return !answer.isMissingOrHidden() && answer.orThrow(catalog + "." + schema).has("schema");
  }

  /** Drops an empty schema. Returns whether there was one. */
  public boolean dropSchema(String catalog, String schema) {
    String path = path("catalogs", catalog, "schemas", schema);
    schemasFound.remove(path);
    return calls.drop(
        catalog + "." + schema,
        () -> calls.once("DELETE", path, null),
        () -> !showsSchema(catalog, schema));
  }

  public List<String> listTables(String catalog, String schema) {
    String path = path("catalogs", catalog, "schemas", schema, "tables");
    return names(calls.read(inSchema(catalog, schema, "GET", path, null)), catalog + "." + schema);
  }

  public TableLoad load(TableId id, Access access) {
    Response answer =
        calls.read(
            onTable(id, "GET", access == Access.WRITE ? "?privileges=MODIFY_TABLE" : "", null));
    if (access == Access.WRITE
        && (answer.isOk() || answer.failedInCatalog("LOAD"))
        && ignoresPrivileges()) {
      // An alter with no list of updates is authorized like any other, and then always rejected.
      Response probe = calls.read(onTable(id, "PUT", "", Json.object()));
      if (probe.code() == ErrorCode.ACCESS_DENIED) {
        return new TableLoad(id, access, probe);
      }
      if (!probe.failedInCatalog("ALTER")) {
        probe.orThrow(id);
      }
    }
    return new TableLoad(id, access, answer);
  }

  /** Gravitino guards tables from 1.0, but heeds {@code ?privileges=} only from 1.2. */
  private boolean ignoresPrivileges() {
    Boolean known = ignoresPrivileges;
    if (known == null) {
      known =
          get("/version").orThrow(server).at("/version/version").asText().matches("1\\.[01]\\..*");
      ignoresPrivileges = known;
    }
    return known;
  }

  /** Where the answer is lost, a table of that name counts as success: check what it holds. */
  public void createTable(TableId id, Table table) {
    String path = path("catalogs", id.catalog(), "schemas", id.schema(), "tables");
    create(
        id,
        inSchema(id.catalog(), id.schema(), "POST", path, TableJson.write(table)),
        () -> load(id, Access.READ).admitsIfAllowed(),
        () -> load(id, Access.READ).response);
  }

  /** Where the answer is lost, {@code isApplied} must tell from a fresh load. */
  public void alterTable(TableId id, List<TableChange> changes, BooleanSupplier isApplied) {
    ObjectNode body = Json.object();
    ArrayNode updates = body.putArray("updates");
    changes.forEach(change -> updates.add(TableJson.write(change)));
    calls.write(id, onTable(id, "PUT", "", body), isApplied);
  }

  /**
   * Throws unless the user may drop the table, which Gravitino cannot be asked. Its owner may, and
   * so may whoever can drop any table of its schema.
   *
   * @param own a table that the user has just made, and so owns
   * @param missing a name in the same schema that no table has
   */
  public void checkMayDrop(TableId id, TableId own, TableId missing) {
    Optional<JsonNode> owner = ownerOf(id);
    if (!owner.isPresent() || !owner.equals(ownerOf(own))) {
      Response answer = calls.read(onTable(missing, "DELETE", "", null));
      if (answer.code() != ErrorCode.NOT_FOUND) {
        answer.orThrow(id);
      }
    }
  }

  private Optional<JsonNode> ownerOf(TableId id) {
    Response answer =
        get(path("owners", "table", String.join(".", id.catalog(), id.schema(), id.name())));
    return Optional.of(answer.body().path("owner"))
        .filter(owner -> answer.isOk() && owner.isObject());
  }

  /** Returns whether there was such a table. */
  public boolean dropTable(TableId id) {
    return dropTable(id, false);
  }

  /** With {@code purge}, also for a provider that otherwise leaves the table's files behind. */
  public boolean dropTable(TableId id, boolean purge) {
    Supplier<Response> drop = onTable(id, "DELETE", purge ? "?purge=true" : "", null);
    return calls.drop(id, drop, () -> !load(id, Access.READ).admitsIfAllowed());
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
    Response answer = get(path(id, kind + "s"));
    if (answer.code() == ErrorCode.NOT_FOUND) {
      List<String> known =
          names(get(path("catalogs", id.catalog(), "schemas", id.schema(), kind + "s")), id);
      throw new ConnectorException(
          ErrorCode.NOT_FOUND,
          "there is no " + kind + " " + id + "." + Suggestions.didYouMean(id.name(), known));
    }
    return answer.member(kind, id);
  }

  @Override
  public void close() {
    calls.close();
  }
}
