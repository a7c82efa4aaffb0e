package io.seatunnelgravitino.e2e.security;

import io.seatunnelgravitino.e2e.engine.JavaProcess;
import io.seatunnelgravitino.e2e.support.Build;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for localhost, in each form that a trust store takes. */
public final class Certificates {
  public static final String PASSWORD = "PLANTED-store";

  private final Path folder = Build.newDirectory("tls");
  private final SSLContext context;

  Certificates() throws Exception {
    String keytool =
        "sun.security.tools.keytool.Main -genkeypair -alias server -keyalg EC -dname CN=localhost -ext san=dns:localhost -keystore server.p12 -storepass ";
    JavaProcess process =
        new JavaProcess(
            JavaProcess.currentJdk(),
            List.of((keytool + PASSWORD).split(" ")),
            Map.of(),
            folder.resolve("keytool.log"));
    if (process.awaitExit() != 0) {
      throw new AssertionError(process.output());
    }
    KeyStore keys = KeyStore.getInstance(file("server.p12").toFile(), PASSWORD.toCharArray());
    Certificate certificate = keys.getCertificate("server");
    Files.writeString(
        file("trust.pem"),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(Base64.getMimeEncoder().encodeToString(certificate.getEncoded())));
    for (String type : List.of("pkcs12", "jks")) {
      KeyStore trust = KeyStore.getInstance(type);
      trust.load(null, null);
      trust.setCertificateEntry("server", certificate);
      try (var out = Files.newOutputStream(file("trust." + type))) {
        trust.store(out, PASSWORD.toCharArray());
      }
    }
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, PASSWORD.toCharArray());
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
  }

  /** One of server.p12, trust.pem, trust.pkcs12 and trust.jks. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  SSLContext context() {
    return context;
  }
}
