package io.seatunnelgravitino.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** Fetches each URL in turn and parses nothing. Prints how many answers had a body. */
public final class BareProgram {
  private BareProgram() {}

  public static void main(String[] urls) throws IOException {
    int answers = 0;
    for (String url : urls) {
      HttpURLConnection connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
      connection.setRequestProperty("Accept", "application/vnd.gravitino.v1+json");
      try (InputStream body = connection.getInputStream()) {
        answers += body.readAllBytes().length > 0 ? 1 : 0;
      }
    }
    System.out.println(answers);
  }
}
