package io.seatunnelgravitino.e2e.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A user of the secured Gravitino. The password is marked, so that a search finds it anywhere. */
public record User(String name) {
  public String password() {
    return "PLANTED-password-" + name;
  }

  public String basicCredentials() {
    return Base64.getEncoder().encodeToString((name + ":" + password()).getBytes(UTF_8));
  }
}
