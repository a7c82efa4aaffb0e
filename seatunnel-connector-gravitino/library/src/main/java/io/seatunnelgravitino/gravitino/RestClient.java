package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.gravitino.auth.Login;
import io.seatunnelgravitino.model.Json;
import java.net.URI;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.jspecify.annotations.Nullable;

/**
 * Sends Gravitino's requests with credentials, and decides which may be sent again. Thread-safe.
 */
final class RestClient implements AutoCloseable {
  private final ServerConfig server;
  private final HttpTransport transport;
  private final Login.Session login;

  RestClient(ServerConfig server) {
    this.server = server;
    this.transport = new HttpTransport(server);
    this.login = server.login.start(server.uri(), this::postForm);
  }

  private Response postForm(String uri, String form) {
    return read(
        () -> {
          HttpPost request = new HttpPost(uri);
          request.addHeader("Accept", "application/json");
          request.setEntity(
              new StringEntity(form, ContentType.create("application/x-www-form-urlencoded")));
          return transport.send(request);
        });
  }

  /** One attempt. A request that was turned away for stale credentials goes again with new ones. */
  Response once(String method, String path, @Nullable JsonNode body) {
    Response response = transport.send(request(method, path, body));
    return response.status() == 401 && login.renew()
        ? transport.send(request(method, path, body))
        : response;
  }

  private HttpUriRequestBase request(String method, String path, @Nullable JsonNode body) {
    HttpUriRequestBase request =
        new HttpUriRequestBase(method, URI.create(server.uri() + "/api" + path));
    request.addHeader("Accept", "application/vnd.gravitino.v1+json");
    String authorization = login.header();
    if (authorization != null) {
      request.addHeader("Authorization", authorization);
    }
    if (body != null) {
      request.setEntity(new ByteArrayEntity(Json.bytes(body), ContentType.APPLICATION_JSON));
    }
    return request;
  }

  /** For a request that changes nothing. */
  Response read(Supplier<Response> attempt) {
    return new Retries(server).run(attempt, Response::isTransient);
  }

  /**
   * For a create or an alter. It goes again only once a load has shown that it was not applied.
   * Should the first then still arrive, the second fails and does no harm.
   */
  void write(Object subject, Supplier<Response> attempt, BooleanSupplier isApplied) {
    Retries retries = new Retries(server);
    boolean inDoubt = false;
    while (true) {
      Response response = attempt.get();
      if (response.isOk()) {
        return;
      }
      inDoubt |= response.leavesOutcomeUnknown();
      boolean again = response.isTransient() && retries.pauseAfter(response);
      if (inDoubt && isApplied.getAsBoolean()) {
        return;
      }
      if (!again) {
        throw response.error(subject, "");
      }
    }
  }

  /**
   * For a drop; returns whether there was something to drop. One that may have arrived never goes
   * again: whichever of the two came late could drop the table that the job creates next.
   */
  boolean drop(Object subject, Supplier<Response> attempt, BooleanSupplier isGone) {
    Response response =
        new Retries(server)
            .run(attempt, sent -> sent.isTransient() && !sent.leavesOutcomeUnknown());
    if (!response.leavesOutcomeUnknown()) {
      return response.code() != ErrorCode.NOT_FOUND
          && response.orThrow(subject).path("dropped").asBoolean();
    }
    Retries checks = new Retries(server);
    while (!isGone.getAsBoolean()) {
      if (!checks.pauseAfter(response)) {
        throw response.error(
            subject, " It is still there, though the request to drop it may yet arrive.");
      }
    }
    return true;
  }

  @Override
  public void close() {
    transport.close();
  }
}
