package io.seatunnelgravitino.gravitino.auth;

import com.fasterxml.jackson.databind.JsonNode;

/** How a login reaches a token server, with the time-outs, trust and retries of its client. */
public interface TokenClient {
  /** Posts a form that is already URL-encoded. */
  Reply post(String uri, String form);

  /** The outcome of the last attempt. */
  interface Reply {
    /** The HTTP status; 0 where nothing answered. */
    int status();

    JsonNode body();

    /** Whether the same request may succeed in a moment. */
    boolean isTransient();

    /** What happened, without any text of the body, which may hold a secret. */
    String outline();
  }
}
