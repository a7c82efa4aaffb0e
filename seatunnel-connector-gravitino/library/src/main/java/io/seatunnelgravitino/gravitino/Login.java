package io.seatunnelgravitino.gravitino;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Serializable;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Who we are to Gravitino. It travels with the job; {@link #start} gives the part that does not.
 */
public abstract class Login implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One client's credentials. Thread-safe. */
  interface Session {
    /** The Authorization header of the next request. */
    @Nullable String header();

    /** Forgets what the server has just refused. Returns whether the next header will differ. */
    default boolean renew() {
      return false;
    }
  }

  Login() {}

  abstract Session start(ServerConfig server, HttpTransport http);

  public static Login anonymous() {
    return new Anonymous();
  }

  /** The server takes the name on trust. */
  public static Login simple(String user) {
    return basic(user, Secret.typed("dummy"));
  }

  public static Login basic(String user, Secret password) {
    if (user.contains(":")) {
      throw new ConnectorException(ErrorCode.BAD_OPTION, "username cannot have a colon in it.");
    }
    return new Basic(user, password);
  }

  public static Login bearer(Secret token) {
    return new Bearer(token);
  }

  public static Login clientCredentials(
      String tokenUri, String client, Secret secret, @Nullable String scope) {
    return new ClientCredentials(tokenUri, client, secret, scope);
  }

  /** With no keytab, the node's ticket cache is used. */
  public static Login kerberos(String principal, @Nullable String keytab) {
    return KerberosLogin.of(principal, keytab);
  }

  /** Whether the text can stand in a header as one word. */
  static boolean isToken(String text) {
    return text.matches("[!-~]+");
  }

  private static final class Anonymous extends Login {
    private static final long serialVersionUID = 1L;

    @Override
    Session start(ServerConfig server, HttpTransport http) {
      return () -> null;
    }

    @Override
    public String toString() {
      return "no credentials";
    }
  }

  private static final class Basic extends Login {
    private static final long serialVersionUID = 1L;

    private final String user;
    private final Secret password;

    Basic(String user, Secret password) {
      this.user = user;
      this.password = password;
    }

    @Override
    Session start(ServerConfig server, HttpTransport http) {
      return () ->
          "Basic "
              + Base64.getEncoder().encodeToString((user + ":" + password.read()).getBytes(UTF_8));
    }

    @Override
    public String toString() {
      return "the user " + user;
    }
  }

  private static final class Bearer extends Login {
    private static final long serialVersionUID = 1L;

    private final Secret token;

    Bearer(Secret token) {
      this.token = token;
    }

    @Override
    Session start(ServerConfig server, HttpTransport http) {
      return () -> {
        String value = token.read().trim().replaceFirst("(?i)^Bearer +", "");
        if (!isToken(value)) {
          throw token.unusable(
              "is not a token: it has a space, a line break or a letter outside ASCII");
        }
        return "Bearer " + value;
      };
    }

    @Override
    public String toString() {
      return "a bearer token (" + token + ")";
    }
  }
}
