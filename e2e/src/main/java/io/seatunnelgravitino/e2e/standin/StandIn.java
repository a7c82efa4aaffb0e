package io.seatunnelgravitino.e2e.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Answers the REST calls that the connector makes as Gravitino 1.3.0 does, faults included. */
public final class StandIn implements AutoCloseable {
  private static final Map<String, String> VERBS =
      Map.of("GET", "LOAD", "POST", "CREATE", "PUT", "ALTER", "DELETE", "DROP");
  private static final List<String> SECRETS = List.of("jdbc-user", "jdbc-password");

  private final Map<String, Map<String, Registered>> metalakes = new ConcurrentHashMap<>();
  private final HttpServer server = Loopback.serve(0, this::handle);

  private record Registered(ObjectNode definition, Provider provider) {
    static Registered of(ObjectNode definition) {
      return new Registered(
          definition,
          Provider.of(
              definition.path("provider").asText(), Json.strings(definition.path("properties"))));
    }
  }

  public URI uri() {
    return Loopback.uri(server.getAddress().getPort());
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    if ("application/json".equals(exchange.getRequestHeaders().getFirst("Accept"))) {
      Loopback.answer(exchange, 406, "text/plain", "");
      return;
    }
    try {
      ObjectNode answer = route(Request.of(exchange));
      if (answer == null) {
        Loopback.answer(exchange, 404, "text/plain", "");
      } else {
        Loopback.answer(exchange, 200, "application/json", answer.put("code", 0).toString());
      }
    } catch (Rejection e) {
      ObjectNode error =
          Json.object().put("code", e.code).put("type", e.type).put("message", e.getMessage());
      error.putArray("stack").add(e.type + ": " + e.getMessage()).add("\tat StandIn.handle");
      Loopback.answer(exchange, e.status, "application/json", error.toString());
    }
  }

  private @Nullable ObjectNode route(Request request) {
    List<String> path = request.path();
    if (path.equals(List.of("api", "version"))) {
      return field("version", Json.object().put("version", Build.property("gravitino")));
    }
    if (path.size() < 2 || !path.subList(0, 2).equals(List.of("api", "metalakes"))) {
      return null;
    }
    if (path.size() == 7 && path.get(3).equals("objects") && path.get(6).equals("credentials")) {
      return new Operation("GET", "credential", "", "object", path.get(5))
          .run(() -> credentials(catalog(path.get(2), path.get(5))));
    }
    boolean named = path.size() % 2 == 1;
    String name = named ? path.get(path.size() - 1) : request.name();
    int collection = path.size() - (named ? 2 : 1);
    boolean lists = !named && request.method().equals("GET");
    if (request.shape(3).equals("POST catalogs * schemas * tables")) {
      request.rejectMalformedTable();
    }
    return new Operation(
            lists ? "LIST" : VERBS.getOrDefault(request.method(), request.method()),
            singular(path.get(collection)),
            name,
            collection > 1 ? singular(path.get(collection - 2)) : "",
            collection > 1 ? path.get(collection - 1) : "")
        .run(
            () ->
                switch (collection) {
                  case 1 -> onMetalakes(request, name);
                  case 3 -> onCatalogs(request, name);
                  case 5 -> onSchemas(request, name);
                  default -> onObjects(request, name);
                });
  }

  private ObjectNode onMetalakes(Request request, String name) {
    return switch (request.shape(1)) {
      case "POST metalakes" -> {
        if (metalakes.putIfAbsent(name, new ConcurrentHashMap<>()) != null) {
          throw Rejection.exists("Metalake", "Metalake " + name + " already exists");
        }
        yield entity("metalake", request.body());
      }
      case "GET metalakes" ->
          field(
              "metalakes",
              Json.MAPPER.valueToTree(
                  metalakes.keySet().stream().map(each -> Map.of("name", each)).toList()));
      case "GET metalakes *" -> {
        catalogs(name);
        yield entity("metalake", Json.object().put("name", name));
      }
      case "DELETE metalakes *" -> dropped(metalakes.remove(name) != null);
      default -> throw unspoken(request);
    };
  }

  private ObjectNode onCatalogs(Request request, String name) {
    String metalake = request.path().get(2);
    return switch (request.shape(3)) {
      case "GET catalogs" -> {
        Map<String, Registered> catalogs = new TreeMap<>(catalogs(metalake));
        if (!request.flag("details")) {
          yield identifiers(request, catalogs.keySet());
        }
        List<ObjectNode> details = catalogs.values().stream().map(StandIn::describe).toList();
        yield field("catalogs", Json.MAPPER.valueToTree(details));
      }
      case "POST catalogs" -> {
        Registered catalog = Registered.of(request.body());
        if (catalogs(metalake).putIfAbsent(name, catalog) != null) {
          throw Rejection.exists("Catalog", "Catalog " + metalake + "." + name + " already exists");
        }
        yield field("catalog", describe(catalog));
      }
      case "GET catalogs *" -> field("catalog", describe(catalog(metalake, name)));
      case "PUT catalogs *" -> {
        ObjectNode changed = catalog(metalake, name).definition().deepCopy();
        for (JsonNode update : request.body().path("updates")) {
          Rejection.check(update.path("@type").asText().equals("setProperty"), "Only setProperty");
          changed
              .withObjectProperty("properties")
              .set(update.path("property").asText(), update.path("value"));
        }
        catalogs(metalake).put(name, Registered.of(changed));
        yield field("catalog", describe(catalog(metalake, name)));
      }
      case "DELETE catalogs *" -> dropped(catalogs(metalake).remove(name) != null);
      default -> throw unspoken(request);
    };
  }

  private ObjectNode onSchemas(Request request, String name) throws Exception {
    Provider provider = provider(request);
    return switch (request.shape(5)) {
      case "GET schemas" -> identifiers(request, provider.listSchemas());
      case "POST schemas" -> {
        provider.createSchema(request.body());
        yield entity("schema", request.body());
      }
      case "GET schemas *" -> entity("schema", provider.loadSchema(name));
      case "DELETE schemas *" -> dropped(provider.dropSchema(name, request.flag("cascade")));
      default -> throw unspoken(request);
    };
  }

  private ObjectNode onObjects(Request request, String name) throws Exception {
    Provider provider = provider(request);
    String schema = request.path().get(6);
    String kind = singular(request.path().get(7));
    if (!kind.equals(provider.objectKind())) {
      throw Rejection.unsupported("Catalog does not support " + kind + " operations");
    }
    return switch (request.shape(7).replace(" " + kind + "s", "")) {
      case "GET" -> identifiers(request, provider.list(schema));
      case "POST" -> {
        Rejection.check(!name.isBlank(), "\"name\" field is required and cannot be empty");
        provider.create(schema, request.body());
        yield entity(kind, request.body());
      }
      case "GET *" -> entity(kind, provider.load(schema, name));
      case "PUT *" -> {
        JsonNode updates = request.body().path("updates");
        Rejection.check(!updates.isEmpty(), "updates must not be empty");
        yield entity(kind, provider.alter(schema, name, updates));
      }
      case "DELETE *" -> dropped(provider.drop(schema, name, request.flag("purge")));
      default -> throw unspoken(request);
    };
  }

  private Map<String, Registered> catalogs(String metalake) {
    Map<String, Registered> catalogs = metalakes.get(metalake);
    if (catalogs == null) {
      throw Rejection.missing("Metalake", "Metalake " + metalake + " does not exist");
    }
    return catalogs;
  }

  private Registered catalog(String metalake, String name) {
    Registered catalog = metalakes.getOrDefault(metalake, Map.of()).get(name);
    if (catalog == null) {
      throw Rejection.missing("Catalog", "Catalog " + metalake + "." + name + " does not exist");
    }
    return catalog;
  }

  private Provider provider(Request request) {
    return catalog(request.path().get(2), request.path().get(4)).provider();
  }

  private static ObjectNode describe(Registered catalog) {
    ObjectNode shown = catalog.definition().deepCopy();
    shown.withObjectProperty("properties").put("in-use", "true").remove(SECRETS);
    shown.putObject("audit");
    return shown;
  }

  private static ObjectNode credentials(Registered catalog) {
    ObjectNode answer = Json.object();
    ArrayNode credentials = answer.putArray("credentials");
    ObjectNode login = catalog.definition().deepCopy().withObjectProperty("properties");
    if (!login.retain(SECRETS).isEmpty()) {
      credentials
          .addObject()
          .put("credentialType", "jdbc-user-password")
          .put("expireTimeInMs", 0)
          .set("credentialInfo", login);
    }
    return answer;
  }

  private static ObjectNode identifiers(Request request, Collection<String> names) {
    ArrayNode namespace = Json.MAPPER.createArrayNode();
    for (int i = 2; i < request.path().size(); i += 2) {
      namespace.add(request.path().get(i));
    }
    ObjectNode answer = Json.object();
    ArrayNode identifiers = answer.putArray("identifiers");
    names.forEach(name -> identifiers.addObject().put("name", name).set("namespace", namespace));
    return answer;
  }

  private static ObjectNode entity(String kind, ObjectNode entity) {
    ObjectNode shown = entity.deepCopy();
    shown.withObjectProperty("properties");
    shown.withObjectProperty("audit");
    return field(kind, kind.equals("table") ? Json.completeTable(shown) : shown);
  }

  private static ObjectNode dropped(boolean dropped) {
    return Json.object().put("dropped", dropped);
  }

  private static ObjectNode field(String name, JsonNode value) {
    return Json.object().set(name, value);
  }

  private static String singular(String collection) {
    return collection.replaceAll("s$", "");
  }

  private static Rejection unspoken(Request request) {
    return Rejection.unsupported("The stand-in does not speak " + request.shape(1));
  }
}
