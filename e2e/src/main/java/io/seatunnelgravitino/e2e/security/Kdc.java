package io.seatunnelgravitino.e2e.security;

import io.seatunnelgravitino.e2e.support.Build;
import io.seatunnelgravitino.e2e.support.Loopback;
import io.seatunnelgravitino.e2e.support.Names;
import io.seatunnelgravitino.e2e.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSManager;

/** A real Kerberos KDC, Apache Kerby, on loopback. */
public final class Kdc implements AutoCloseable {
  public static final String REALM = "E2E.TEST";
  static final String SERVICE = "HTTP/localhost@" + REALM;

  private final Path folder = Build.newDirectory("kdc");
  private final SimpleKdcServer server = new SimpleKdcServer();
  private final Path serviceKeytab;

  Kdc() throws KrbException, IOException {
    int port = Loopback.freePort();
    server.setWorkDir(folder.toFile());
    server.setKdcRealm(REALM);
    server.setKdcHost(Loopback.HOST);
    server.setKdcTcpPort(port);
    server.setAllowUdp(false);
    server.init();
    server.start();
    Files.writeString(
        folder.resolve("krb5.conf"),
        """
        [libdefaults]
          default_realm = %1$s
          udp_preference_limit = 1
          dns_lookup_kdc = false
          dns_lookup_realm = false
        [realms]
          %1$s = {
            kdc = %2$s:%3$d
          }
        """
            .formatted(REALM, Loopback.HOST, port));
    serviceKeytab = newKeytab("HTTP/localhost");
  }

  /** Points a JVM at this KDC. */
  public String javaOption() {
    return "-Djava.security.krb5.conf=" + folder.resolve("krb5.conf");
  }

  public Path newKeytab(String name) {
    Path keytab = folder.resolve(Names.unique("keytab"));
    Unchecked.run(() -> server.createAndExportPrincipals(keytab.toFile(), name + "@" + REALM));
    return keytab;
  }

  Path serviceKeytab() {
    return serviceKeytab;
  }

  /** The user that a Negotiate token proves. Throws for a false or replayed one. */
  String accept(byte[] token) throws java.security.PrivilegedActionException {
    KerberosPrincipal service = new KerberosPrincipal(SERVICE);
    Subject subject =
        new Subject(
            false,
            Set.of(service),
            Set.of(),
            Set.of(KeyTab.getInstance(service, serviceKeytab.toFile())));
    PrivilegedExceptionAction<String> accept =
        () -> {
          GSSContext context = GSSManager.getInstance().createContext((GSSCredential) null);
          context.acceptSecContext(token, 0, token.length);
          return context.getSrcName().toString().split("@")[0];
        };
    return Subject.doAs(subject, accept);
  }

  @Override
  public void close() {
    Unchecked.run(server::stop);
  }
}
