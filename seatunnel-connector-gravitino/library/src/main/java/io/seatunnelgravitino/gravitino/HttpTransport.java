package io.seatunnelgravitino.gravitino;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import io.seatunnelgravitino.model.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request once and reads its JSON answer, within limits of time and size. It follows no
 * redirect and starts no thread. Thread-safe.
 */
final class HttpTransport implements AutoCloseable {
  private static final int CONNECT_SECONDS = 5;
  private static final int MAX_CONNECTIONS = 64;
  private static final int MAX_MEGABYTES = 32;
  private static final int MAX_DEPTH = 1000;
  // Bytes alone do not bound the tree: 32 MB of empty objects would fill a gigabyte.
  private static final int MAX_TOKENS = 1_500_000;
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxDocumentLength(MAX_MEGABYTES << 20)
          .maxNestingDepth(MAX_DEPTH)
          .maxTokenCount(MAX_TOKENS)
          .build();
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(JsonFactory.builder().streamReadConstraints(LIMITS).build())
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private final ServerConfig server;
  private @Nullable CloseableHttpClient http;
  private @Nullable TlsSocketStrategy tls;

  HttpTransport(ServerConfig server) {
    this.server = server;
  }

  /** Built at the first request, as a sink makes a client for each table and most send none. */
  private synchronized CloseableHttpClient http() {
    if (http != null) {
      return http;
    }
    Timeout answer = Timeout.ofSeconds(server.timeoutSeconds);
    Timeout connect = Timeout.ofSeconds(Math.min(CONNECT_SECONDS, server.timeoutSeconds));
    http =
        HttpClients.createMinimal(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(QuietConnection::new)
                .setTlsSocketStrategy(
                    (socket, host, port, config, context) ->
                        tls().upgrade(socket, host, port, config, context))
                .setDefaultTlsConfig(TlsConfig.custom().setHandshakeTimeout(connect).build())
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom()
                        .setConnectTimeout(connect)
                        .setSocketTimeout(answer)
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build())
                .setMaxConnPerRoute(MAX_CONNECTIONS)
                .setMaxConnTotal(MAX_CONNECTIONS)
                .build());
    return http;
  }

  /** Built at the first HTTPS connection: it costs a cold JVM more than the request does. */
  private synchronized TlsSocketStrategy tls() {
    if (tls == null) {
      tls =
          new DefaultClientTlsStrategy(
              server.trustStore == null
                  ? SSLContexts.createSystemDefault()
                  : server.trustStore.context(),
              HostnameVerificationPolicy.BUILTIN,
              null);
    }
    return tls;
  }

  Response send(HttpUriRequestBase request) {
    try {
      HttpHost host = new HttpHost(request.getScheme(), request.getAuthority());
      ClassicHttpResponse response = http().executeOpen(host, request, null);
      return new Response(server, request, response, read(response.getEntity()));
    } catch (StreamConstraintsException e) {
      throw new ConnectorException(
          ErrorCode.OVER_LIMIT,
          String.format(
              Locale.ROOT,
              "the answer to %s from %s is past one of the limits: %d MB, %d levels of nesting, %,d JSON tokens.",
              request.getPath(),
              request.getAuthority(),
              MAX_MEGABYTES,
              MAX_DEPTH,
              MAX_TOKENS));
    } catch (IOException e) {
      return new Response(server, request, e);
    } finally {
      // A fully read response has released its connection already. Any other is aborted, because
      // closing it would first read the rest of the body, which may never end.
      request.cancel();
    }
  }

  private JsonNode read(@Nullable HttpEntity entity) throws IOException {
    if (entity == null) {
      return Json.object();
    }
    try {
      JsonNode body = MAPPER.readTree(timed(entity.getContent()));
      return body.isMissingNode() ? Json.object() : body;
    } catch (StreamConstraintsException overLimit) {
      throw overLimit;
    } catch (JsonProcessingException errorPageOfAProxy) {
      return Json.object();
    }
  }

  /** The socket's time-out starts again with each byte, so a body that trickles needs its own. */
  private InputStream timed(InputStream body) {
    long start = System.nanoTime();
    return new FilterInputStream(body) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(server.timeoutSeconds)) {
          throw new SocketTimeoutException("Read timed out");
        }
        return super.read(into, offset, length);
      }
    };
  }

  @Override
  public synchronized void close() {
    if (http != null) {
      http.close(CloseMode.IMMEDIATE);
    }
  }
}
