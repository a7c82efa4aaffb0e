package io.seatunnelgravitino.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;

/** Gravitino's answer to one request. */
final class Answer {
  private final int status;
  private final JsonNode body;

  Answer(int status, JsonNode body) {
    this.status = status;
    this.body = body;
  }

  boolean isOk() {
    return status / 100 == 2 && body.has("code");
  }

  /** The body of a success; for a failure, its error about the subject. */
  JsonNode orThrow(Object subject) {
    if (isOk()) {
      return body;
    }
    String said =
        body.has("message")
            ? body.path("message").asText()
            : "the answer (HTTP " + status + ") is not from Gravitino. Check uri.";
    throw new ConnectorException(code(), subject + ": " + said);
  }

  ErrorCode code() {
    if (status == 401 || status == 403) {
      return ErrorCode.ACCESS_DENIED;
    }
    if (!body.has("code")) {
      return ErrorCode.UNREACHABLE;
    }
    if (status == 404) {
      return ErrorCode.NOT_FOUND;
    }
    // A disabled catalog answers 409 as well.
    if (body.path("type").asText().endsWith("AlreadyExistsException")) {
      return ErrorCode.ALREADY_EXISTS;
    }
    return status >= 500 ? ErrorCode.SERVER_ERROR : ErrorCode.REJECTED;
  }

  int status() {
    return status;
  }

  /** Whether a load got past authorization and then failed inside the catalog. */
  boolean failedWhileDescribing() {
    String message = body.path("message").asText();
    return (status == 400 || status == 500)
        && message.startsWith("Failed to operate ")
        && message.contains("] operation [LOAD] under ");
  }
}
