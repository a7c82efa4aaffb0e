package io.seatunnelgravitino.gravitino.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.io.Serializable;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * How a client authenticates to Gravitino. A login is serialized with the job; tokens and tickets
 * are not, and live in the {@link Session} that each client starts.
 */
public abstract class Login implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One client's credentials. Thread-safe. */
  public interface Session {
    /** The Authorization header of the next request. */
    @Nullable String header();

    /** Forgets what the server has just refused. Returns whether the next header will differ. */
    default boolean renew() {
      return false;
    }
  }

  Login() {}

  public abstract Session start(String serverUri, TokenClient tokens);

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
    public Session start(String serverUri, TokenClient tokens) {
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
    public Session start(String serverUri, TokenClient tokens) {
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
    public Session start(String serverUri, TokenClient tokens) {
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
