package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import java.net.URI;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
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
    this.login = server.login.start(server, transport);
  }

  /** One attempt. A request that was turned away for stale credentials goes again with new ones. */
  Response once(String method, String path, @Nullable JsonNode body) {
    Response answer = transport.send(request(method, path, body));
    return answer.status() == 401 && login.renew()
        ? transport.send(request(method, path, body))
        : answer;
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
      Response answer = attempt.get();
      if (answer.isOk()) {
        return;
      }
      inDoubt |= answer.leavesOutcomeUnknown();
      boolean again = answer.isTransient() && retries.pauseAfter(answer);
      if (inDoubt && isApplied.getAsBoolean()) {
        return;
      }
      if (!again) {
        throw answer.error(subject, "");
      }
    }
  }

  /**
   * For a drop; returns whether there was something to drop. One that may have arrived never goes
   * again: the straggler of the two could take the table that the job creates next.
   */
  boolean drop(Object subject, Supplier<Response> attempt, BooleanSupplier isGone) {
    Response answer =
        new Retries(server)
            .run(attempt, sent -> sent.isTransient() && !sent.leavesOutcomeUnknown());
    if (!answer.leavesOutcomeUnknown()) {
      return answer.code() != ErrorCode.NOT_FOUND
          && answer.orThrow(subject).path("dropped").asBoolean();
    }
    Retries looks = new Retries(server);
    while (!isGone.getAsBoolean()) {
      if (!looks.pauseAfter(answer)) {
        throw answer.error(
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
