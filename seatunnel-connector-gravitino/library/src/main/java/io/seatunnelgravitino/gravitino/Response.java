package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.auth.TokenClient;
import io.seatunnelgravitino.model.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** The outcome of one request: a response from Gravitino or from a proxy, or an I/O failure. */
final class Response implements TokenClient.Reply {
  /** An error of the catalog itself, which a request reaches only once it is authorized. */
  private static final Pattern FROM_CATALOG =
      Pattern.compile("(?s)Failed to operate .*?operation \\[(\\w+)] under .*?, reason \\[(.*)");

  /** A dead database and rejected SQL have the same status and code; only the words differ. */
  private static final Pattern OUTAGE =
      Pattern.compile(
          "(?i)PoolableConnectionFactory|Cannot get a connection|Connection (to \\S+ )?(refused|reset)"
              + "|Communications link failure|terminating connection|An I/O error|Failed to connect"
              + "|connection (has been|is) closed|timed out");

  private final ServerConfig server;
  private final String method;
  private final String path;
  private final @Nullable HttpResponse response;
  private final @Nullable IOException failure;
  private final JsonNode body;

  Response(ServerConfig server, HttpRequest request, HttpResponse response, JsonNode body) {
    this(server, request, response, body, null);
  }

  Response(ServerConfig server, HttpRequest request, IOException failure) {
    this(server, request, null, Json.object(), failure);
  }

  private Response(
      ServerConfig server,
      HttpRequest request,
      @Nullable HttpResponse response,
      JsonNode body,
      @Nullable IOException failure) {
    this.server = server;
    this.method = request.getMethod();
    this.path = request.getPath();
    this.response = response;
    this.body = body;
    this.failure = failure;
  }

  @Override
  public int status() {
    return response == null ? 0 : response.getCode();
  }

  @Override
  public JsonNode body() {
    return body;
  }

  boolean isOk() {
    return status() / 100 == 2 && body.path("code").isInt() && body.path("code").asInt() == 0;
  }

  /** Proxies answer in JSON too, but not with a code from 1000 and the name of an exception. */
  private boolean isGravitinosError() {
    return status() >= 400
        && body.path("code").asInt() / 1000 == 1
        && body.path("type").isTextual();
  }

  /** The body of a success. A failure is thrown as an error about the subject. */
  JsonNode orThrow(Object subject) {
    if (isOk()) {
      return body;
    }
    throw error(subject, "");
  }

  /** The part of a success that was asked for. */
  JsonNode member(String name, Object subject) {
    if (!orThrow(subject).path(name).isContainerNode()) {
      throw error(subject, "");
    }
    return body.path(name);
  }

  ConnectorException error(Object subject, String more) {
    return ConnectorException.about(subject, code(), explanation() + more, failure);
  }

  ErrorCode code() {
    if (status() == 401) {
      return ErrorCode.NOT_AUTHENTICATED;
    }
    if (!isGravitinosError()) {
      return ErrorCode.UNREACHABLE;
    }
    if (status() == 403) {
      return ErrorCode.ACCESS_DENIED;
    }
    if (status() == 404) {
      return ErrorCode.NOT_FOUND;
    }
    // A disabled catalog answers 409 as well.
    if (body.path("type").asText().endsWith("AlreadyExistsException")) {
      return ErrorCode.ALREADY_EXISTS;
    }
    return status() >= 500 ? ErrorCode.SERVER_ERROR : ErrorCode.REJECTED;
  }

  /** With authorization on, a missing object is often refused as well. */
  boolean isMissingOrHidden() {
    return code() == ErrorCode.NOT_FOUND || code() == ErrorCode.ACCESS_DENIED;
  }

  /** Whether an operation such as LOAD got past authorization, and the catalog cannot do it. */
  boolean failedInCatalog(String operation) {
    Matcher parts = FROM_CATALOG.matcher(message());
    return isGravitinosError()
        && (status() == 400 || status() == 500)
        && parts.matches()
        && parts.group(1).equals(operation)
        && !isTransient();
  }

  @Override
  public boolean isTransient() {
    if (failure != null) {
      return !isUntrusted(failure);
    }
    if (isGravitinosError() && status() == 500) {
      Matcher parts = FROM_CATALOG.matcher(message());
      return !parts.matches() || OUTAGE.matcher(parts.group(2)).find();
    }
    // A success with no JSON was cut off, or is a proxy's page.
    return status() >= 500
        || status() == 429
        || status() == 408
        || (status() / 100 == 2 && body.isEmpty());
  }

  /** Whether this was a write that may have been carried out, though it did not say so. */
  boolean leavesOutcomeUnknown() {
    boolean neverSent =
        failure instanceof ConnectException
            || failure instanceof ConnectTimeoutException
            || failure instanceof NoRouteToHostException
            || failure instanceof UnknownHostException
            || failure instanceof SSLHandshakeException;
    return !method.equals("GET") && isTransient() && !neverSent && status() != 429;
  }

  boolean timedOut() {
    return failure instanceof SocketTimeoutException;
  }

  /** How long the server asked us to stay away. */
  Duration retryAfter() {
    String value = header("Retry-After");
    if (value.matches("\\d{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    Instant date = value.isEmpty() ? null : DateUtils.parseStandardDate(value);
    return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
  }

  private String header(String name) {
    Header header = response == null ? null : response.getFirstHeader(name);
    return header == null ? "" : header.getValue().trim();
  }

  private static boolean isUntrusted(IOException failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(CertificateException.class::isInstance);
  }

  /** Drivers repeat a catalog's URL in their errors, and it may hold a password. */
  private String message() {
    return body.path("message").asText().replaceAll("(?i)(password=)[^&;\\s]+", "$1******");
  }

  @Override
  public String outline() {
    if (failure != null) {
      String hint =
          isUntrusted(failure)
              ? "; the certificate must be in trust_store and name this host"
              : timedOut() ? "; request_timeout is " + server.timeoutSeconds + " s" : "";
      return failure + hint;
    }
    // The rest of a redirect's address may be a secret of its own.
    String target = header("Location").replaceAll("[?#;].*|(?<=//)[^/]*@", "");
    String wait = header("Retry-After");
    return "HTTP "
        + status()
        + (status() / 100 == 3 ? ", a redirect to " + target + ", which is never followed" : "")
        + (wait.isEmpty() ? "" : ", Retry-After " + wait);
  }

  private String explanation() {
    if (status() == 401) {
      return server.uri()
          + " does not accept "
          + server.login
          + " ("
          + (isGravitinosError() ? message() : outline())
          + "). Check auth_type and the credentials.";
    }
    if (!isGravitinosError()) {
      return (failure == null
              ? "the answer from " + server.uri() + " is not Gravitino's"
              : "no answer from " + server.uri())
          + " ("
          + outline()
          + "). Check uri, and whether the server is up.";
    }
    return status() == 403 ? message().trim() + ". " + Privileges.advice(method, path) : message();
  }
}
