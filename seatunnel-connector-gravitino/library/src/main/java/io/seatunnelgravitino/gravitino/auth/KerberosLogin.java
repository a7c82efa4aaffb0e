package io.seatunnelgravitino.gravitino.auth;

import com.google.common.base.Throwables;
import io.seatunnelgravitino.error.ConnectorException;
import io.seatunnelgravitino.error.ErrorCode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.jspecify.annotations.Nullable;

/** Kerberos through the JDK, with a subject of its own: nothing JVM-wide is set or changed. */
final class KerberosLogin extends Login {
  private static final long serialVersionUID = 1L;
  private static final String MECHANISM = "1.2.840.113554.1.2.2";
  private static final String PRINCIPAL_NAME = MECHANISM + ".1";
  private static final long RENEW_BEFORE_MILLIS = 60_000;

  private final String principal;
  private final @Nullable String keytab;

  private KerberosLogin(String principal, @Nullable String keytab) {
    this.principal = principal;
    this.keytab = keytab;
  }

  /** Returns the base type, so that a job with another login never loads the Kerberos classes. */
  static Login of(String principal, @Nullable String keytab) {
    return new KerberosLogin(principal, keytab);
  }

  @Override
  public Session start(String serverUri, TokenClient tokens) {
    String realm = principal.contains("@") ? principal.substring(principal.indexOf('@')) : "";
    String host = URI.create(serverUri).getAuthority().replaceFirst(":\\d+$", "");
    String service = "HTTP/" + host.toLowerCase(Locale.ROOT) + realm;
    return new Session() {
      private @Nullable Subject subject;

      @Override
      public synchronized String header() {
        try {
          subject = subject == null || endsSoon(subject) ? logIn() : subject;
          // A fresh token each time, as the server takes a repeated one for a replay.
          PrivilegedExceptionAction<byte[]> token = () -> token(service);
          return "Negotiate " + Base64.getEncoder().encodeToString(Subject.doAs(subject, token));
        } catch (LoginException | PrivilegedActionException | IllegalArgumentException e) {
          throw new ConnectorException(
              ErrorCode.NOT_AUTHENTICATED,
              KerberosLogin.this
                  + " got no ticket for "
                  + service
                  + " ("
                  + Throwables.getRootCause(e).getMessage()
                  + "). Check that "
                  + (keytab == null ? "the ticket cache" : keytab)
                  + " holds this principal on every node, and the JVM's krb5.conf.",
              e);
        }
      }

      @Override
      public synchronized boolean renew() {
        subject = null;
        return true;
      }
    };
  }

  private static boolean endsSoon(Subject subject) {
    long soon = System.currentTimeMillis() + RENEW_BEFORE_MILLIS;
    return subject.getPrivateCredentials(KerberosTicket.class).stream()
        .anyMatch(ticket -> ticket.getEndTime().getTime() < soon);
  }

  private Subject logIn() throws LoginException {
    Map<String, String> options = new HashMap<>();
    options.put("principal", principal);
    options.put("doNotPrompt", "true");
    if (keytab == null) {
      options.put("useTicketCache", "true");
    } else if (Files.isReadable(Paths.get(keytab))) {
      options.put("useKeyTab", "true");
      options.put("keyTab", keytab);
    } else {
      throw new LoginException("the keytab cannot be read");
    }
    Configuration configuration =
        new Configuration() {
          @Override
          public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
            return new AppConfigurationEntry[] {
              new AppConfigurationEntry(
                  "com.sun.security.auth.module.Krb5LoginModule",
                  AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                  options)
            };
          }
        };
    Subject subject = new Subject();
    new LoginContext("gravitino", subject, null, configuration).login();
    return subject;
  }

  private static byte[] token(String service) throws GSSException {
    GSSManager manager = GSSManager.getInstance();
    GSSName name = manager.createName(service, new Oid(PRINCIPAL_NAME));
    GSSContext context =
        manager.createContext(name, new Oid(MECHANISM), null, GSSContext.DEFAULT_LIFETIME);
    try {
      return context.initSecContext(new byte[0], 0, 0);
    } finally {
      context.dispose();
    }
  }

  @Override
  public String toString() {
    return "the Kerberos principal " + principal;
  }
}
