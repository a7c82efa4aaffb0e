package io.seatunnelgravitino.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteStreams;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.json.Json;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;

/** Sends one request and reads its JSON answer, over kept-alive connections. Thread-safe. */
final class HttpTransport implements AutoCloseable {
  private static final int MAX_ANSWER_BYTES = 32 << 20;

  private final String uri;
  private @Nullable CloseableHttpClient http;

  HttpTransport(ServerConfig server) {
    uri = server.uri();
  }

  /** Built at the first request, as a sink makes a client for each table and most send none. */
  private synchronized CloseableHttpClient http() {
    if (http != null) {
      return http;
    }
    ConnectionConfig timeouts =
        ConnectionConfig.custom()
            .setConnectTimeout(5, TimeUnit.SECONDS)
            .setSocketTimeout(60, TimeUnit.SECONDS)
            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
            .build();
    http =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDefaultConnectionConfig(timeouts)
                    .build())
            // An alter is a PUT that is not safe to repeat.
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            .disableContentCompression()
            .build();
    return http;
  }

  Answer send(String method, String path, @Nullable JsonNode body) {
    ClassicRequestBuilder request =
        ClassicRequestBuilder.create(method)
            .setUri(uri + "/api" + path)
            .addHeader("Accept", "application/vnd.gravitino.v1+json");
    if (body != null) {
      request.setEntity(Json.bytes(body), ContentType.APPLICATION_JSON);
    }
    try {
      return http()
          .execute(
              request.build(),
              response -> new Answer(response.getCode(), read(response.getEntity())));
    } catch (IOException e) {
      throw new ConnectorException(ErrorCode.UNREACHABLE, uri + " (" + e + "). Check uri.", e);
    }
  }

  private static JsonNode read(@Nullable HttpEntity entity) throws IOException {
    if (entity == null) {
      return Json.object();
    }
    byte[] bytes =
        ByteStreams.toByteArray(ByteStreams.limit(entity.getContent(), MAX_ANSWER_BYTES + 1));
    if (bytes.length > MAX_ANSWER_BYTES) {
      throw new IOException("the answer is over the limit of " + (MAX_ANSWER_BYTES >> 20) + " MB");
    }
    try {
      return Json.MAPPER.readTree(bytes);
    } catch (JsonProcessingException errorPageOfAProxy) {
      return Json.object();
    }
  }

  @Override
  public synchronized void close() {
    if (http != null) {
      http.close(CloseMode.GRACEFUL);
    }
  }
}
