package io.seatunnelgravitino.gravitino.auth;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.UrlEscapers;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** OAuth2's client-credentials grant: gets a token, and the next one before that expires. */
final class ClientCredentials extends Login {
  private static final long serialVersionUID = 1L;

  private final String tokenUri;
  private final String client;
  private final Secret secret;
  private final @Nullable String scope;

  ClientCredentials(String tokenUri, String client, Secret secret, @Nullable String scope) {
    this.tokenUri = Addresses.checked("oauth2_server_uri", tokenUri);
    this.client = client;
    this.secret = secret;
    this.scope = scope;
  }

  @Override
  public Session start(String serverUri, TokenClient tokens) {
    return new Session() {
      private @Nullable String token;
      private long askedAt;
      private long usableNanos;

      @Override
      public synchronized String header() {
        if (token == null || System.nanoTime() - askedAt >= usableNanos) {
          long now = System.nanoTime();
          JsonNode grant = granted(tokens.post(tokenUri, form()));
          token = grant.path("access_token").asText();
          askedAt = now;
          // A token of unknown lifetime serves until Gravitino refuses it.
          usableNanos =
              TimeUnit.SECONDS.toNanos(grant.path("expires_in").asLong(Long.MAX_VALUE)) / 5 * 4;
        }
        return "Bearer " + token;
      }

      @Override
      public synchronized boolean renew() {
        token = null;
        return true;
      }
    };
  }

  private String form() {
    return "grant_type=client_credentials"
        + field("client_id", client)
        + field("client_secret", secret.read())
        + (scope == null ? "" : field("scope", scope));
  }

  private static String field(String name, String value) {
    return "&" + name + "=" + UrlEscapers.urlFormParameterEscaper().escape(value);
  }

  private JsonNode granted(TokenClient.Reply reply) {
    if (reply.status() == 200 && isToken(reply.body().path("access_token").asText(""))) {
      return reply.body();
    }
    // Only the standard's error words: a description may repeat what was sent.
    String error = reply.body().path("error").asText();
    String errorCode =
        error.matches("(invalid|unauthorized|unsupported|access)_[a-z_]+") ? ", " + error : "";
    throw new ConnectorException(
        reply.isTransient() ? ErrorCode.UNREACHABLE : ErrorCode.NOT_AUTHENTICATED,
        tokenUri
            + " gave no token to "
            + this
            + " ("
            + reply.outline()
            + errorCode
            + "). Check oauth2_server_uri, oauth2_token_path, oauth2_scope, username and password.");
  }

  @Override
  public String toString() {
    return "the OAuth2 client " + client;
  }
}
