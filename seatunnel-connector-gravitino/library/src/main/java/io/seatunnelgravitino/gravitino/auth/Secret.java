package io.seatunnelgravitino.gravitino.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/**
 * A password or token, or where to find one. Only a typed one travels with the job: the others are
 * read at each use, on the node that needs them.
 */
public final class Secret implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_FILE_BYTES = 64 << 10;

  private enum Place {
    JOB,
    ENVIRONMENT,
    FILE
  }

  private final Place place;
  private final String text;

  private Secret(Place place, String text) {
    this.place = place;
    this.text = text;
  }

  public static Secret typed(String value) {
    return new Secret(Place.JOB, value);
  }

  public static Secret inEnvironment(String variable) {
    return new Secret(Place.ENVIRONMENT, variable);
  }

  public static Secret inFile(String path) {
    return new Secret(Place.FILE, path);
  }

  public String read() {
    String value = place == Place.JOB ? text : place == Place.FILE ? file() : System.getenv(text);
    if (value == null || value.isEmpty()) {
      throw unusable("is empty or not set");
    }
    return value;
  }

  private String file() {
    try (InputStream in = new FileInputStream(text)) {
      byte[] bytes = ByteStreams.toByteArray(ByteStreams.limit(in, MAX_FILE_BYTES + 1));
      if (bytes.length > MAX_FILE_BYTES) {
        throw unusable("is over " + (MAX_FILE_BYTES >> 10) + " KB");
      }
      // What editors add is no part of the secret.
      return new String(bytes, UTF_8).replaceAll("^\\uFEFF|[\\r\\n]+\\z", "");
    } catch (IOException e) {
      throw unusable("cannot be read (" + e.getMessage() + ")");
    }
  }

  ConnectorException unusable(String why) {
    String where = place == Place.JOB ? "" : " The client and every node of the cluster read it.";
    return new ConnectorException(ErrorCode.BAD_OPTION, this + " " + why + "." + where);
  }

  @Override
  public String toString() {
    if (place == Place.JOB) {
      return "the secret in the job";
    }
    return "the secret in " + (place == Place.FILE ? "the file " : "the variable ") + text;
  }
}
