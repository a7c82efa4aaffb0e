package io.seatunnelgravitino.e2e.security;

import com.sun.net.httpserver.HttpExchange;
import io.seatunnelgravitino.e2e.Suite;
import io.seatunnelgravitino.e2e.gravitino.Gateway;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The suite's Gravitino behind a gateway that checks credentials, and privileges by the rules of
 * 1.3.0. The same tests pass on {@link RealServer}, which keeps these rules honest.
 */
final class GuardedGateway implements SecuredServer, Gateway.Guard {
  private static final Pattern OBJECT =
      Pattern.compile(
          "/api/metalakes/[^/]+/(?:catalogs|objects/catalog)/([^/]+)(?:/(schemas|credentials)(?:/([^/]+)(/tables(?:/(.+))?)?)?)?");
  private static final String OWNER = "OWNER";

  private final Kdc kdc;
  private final TokenServer tokens;
  private final Gateway gateway;
  private final Set<String> members = ConcurrentHashMap.newKeySet();
  private final Set<List<String>> grants = ConcurrentHashMap.newKeySet();

  GuardedGateway(Certificates certificates, Kdc kdc, TokenServer tokens) {
    this.kdc = kdc;
    this.tokens = tokens;
    gateway = new Gateway(Suite.gravitino().uri(), certificates.context(), this);
  }

  @Override
  public URI uri() {
    return URI.create("https://localhost:" + gateway.uri().getPort());
  }

  @Override
  public String metalake() {
    return Suite.gravitino().metalake();
  }

  @Override
  public void add(User user) {
    members.add(user.name());
  }

  @Override
  public void grant(User user, String object, String privilege) {
    grants.add(List.of(user.name(), object, privilege));
  }

  @Override
  public Optional<String> user(String authorization) {
    String[] parts = (authorization + " ").split(" ", -1);
    try {
      return switch (parts[0]) {
        case "Basic" ->
            members.stream()
                .filter(name -> new User(name).basicCredentials().equals(parts[1]))
                .findFirst();
        case "Bearer" -> tokens.userOf(parts[1]);
        case "Negotiate" -> Optional.of(kdc.accept(Base64.getDecoder().decode(parts[1])));
        default -> Optional.empty();
      };
    } catch (java.security.PrivilegedActionException falseTicket) {
      return Optional.empty();
    }
  }

  @Override
  public boolean allows(String user, HttpExchange request) {
    Matcher path = OBJECT.matcher(request.getRequestURI().getPath());
    if (!path.matches()) {
      return true;
    }
    String method = request.getRequestMethod();
    String catalog = path.group(1);
    String schema = catalog + "." + path.group(3);
    String table = schema + "." + path.group(5);
    if (!has(user, catalog, "USE_CATALOG")) {
      return false;
    }
    if (path.group(3) == null) {
      return method.equals("GET") || has(user, catalog, "CREATE_SCHEMA");
    }
    if (!has(user, schema, "USE_SCHEMA")) {
      return false;
    }
    boolean writes = String.valueOf(request.getRequestURI().getQuery()).contains("MODIFY_TABLE");
    return switch (method) {
      case "POST" -> has(user, schema, "CREATE_TABLE");
      case "PUT" -> has(user, table, "MODIFY_TABLE");
      case "DELETE" -> has(user, table, OWNER);
      default ->
          path.group(5) == null
              || has(user, table, "MODIFY_TABLE")
              || (!writes && has(user, table, "SELECT_TABLE"));
    };
  }

  @Override
  public void created(String user, HttpExchange request, String name) {
    Matcher path = OBJECT.matcher(request.getRequestURI().getPath());
    if (path.matches()) {
      grant(
          new User(user),
          path.group(1) + (path.group(3) == null ? "" : "." + path.group(3)) + "." + name,
          OWNER);
    }
  }

  @Override
  public Optional<String> answer(HttpExchange request) {
    String path = request.getRequestURI().getPath();
    return grants.stream()
        .filter(
            grant -> grant.get(2).equals(OWNER) && path.endsWith("/owners/table/" + grant.get(1)))
        .findFirst()
        .map(
            grant ->
"""
{"code": 0, "owner": {"name": "%s", "type": "user"}}"""
                    .formatted(grant.get(0)));
  }

  private boolean has(String user, String object, String privilege) {
    return grants.contains(List.of(user, object, privilege))
        || grants.contains(List.of(user, object, OWNER))
        || (object.contains(".")
            && has(user, object.substring(0, object.lastIndexOf('.')), privilege));
  }

  @Override
  public void close() {
    gateway.close();
  }
}
